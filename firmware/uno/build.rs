//! Names the linker scripts here, where a `RUSTFLAGS` in the environment cannot drop them.

fn main() {
    println!("cargo:rustc-link-arg-bins=-T{}/link.x", env!("CARGO_MANIFEST_DIR"));
    println!("cargo:rerun-if-changed=link.x");
}
