//! Warns whoever builds with cargo alone that the archive then holds more than Castle.

fn main() {
    println!("cargo:rerun-if-env-changed=CASTLE_ISOLATES_ITS_OBJECT");
    if std::env::var_os("CASTLE_ISOLATES_ITS_OBJECT").is_none() {
        println!(
            "cargo:warning=cargo's archive also holds Rust's memcpy, sqrtf and more, which replace \
             your C library's. Build with `make -C firmware/c` or CMake, as docs/c.md shows."
        );
    }
}
