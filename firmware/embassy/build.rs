//! Names the linker scripts here, where a `RUSTFLAGS` in the environment cannot drop them.

fn main() {
    println!("cargo:rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo:rustc-link-arg=--nmagic");
    println!("cargo:rustc-link-arg=-Tlink.x");
    // embassy-rp's script, which places the second-stage bootloader.
    println!("cargo:rustc-link-arg=-Tlink-rp.x");
    println!("cargo:rerun-if-changed=memory.x");
}
