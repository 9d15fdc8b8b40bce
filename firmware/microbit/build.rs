//! Passes the linker scripts. In `.cargo/config.toml`, a `RUSTFLAGS` variable would override them.

fn main() {
    println!("cargo:rustc-link-arg=-Tlink.x");
    println!("cargo:rustc-link-arg=-Tdefmt.x");
}
