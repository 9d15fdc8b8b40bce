//! Passes the linker scripts. In `.cargo/config.toml`, a `RUSTFLAGS` variable would override them.

fn main() {
    println!("cargo:rustc-link-arg-bins=-Thifive1-link.x");
    println!("cargo:rustc-link-arg-bins=-Tdefmt.x");
    println!("cargo:rustc-link-arg-bins=-T{}/uninit.x", env!("CARGO_MANIFEST_DIR"));
    println!("cargo:rerun-if-changed=uninit.x");
    // riscv-rt's catch-all handler cannot be replaced under link-time optimisation.
    for access in ["Instruction", "Load", "Store"] {
        for exception in ["Misaligned", "Fault"] {
            println!("cargo:rustc-link-arg-bins=--defsym={access}{exception}=on_exception");
        }
    }
    println!("cargo:rustc-link-arg-bins=--defsym=IllegalInstruction=on_exception");
}
