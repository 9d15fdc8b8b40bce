//! Passes the linker scripts. In `.cargo/config.toml`, a `RUSTFLAGS` variable would override them.

fn main() {
    println!("cargo:rustc-link-arg-bins=-T{}/link.x", env!("CARGO_MANIFEST_DIR"));
    // Shortens each call and jump whose target is near.
    println!("cargo:rustc-link-arg-bins=-mrelax");
    // avr-libc's `memcpy` and `memset` are 500 bytes smaller than Rust's.
    println!("cargo:rustc-link-lib=c");
    println!("cargo:rerun-if-changed=link.x");
}
