//! Builds the C programs in `tests/c` as a user would: with CMake, outside the checkout.
#![expect(clippy::doc_markdown, reason = "CMake is a name")]

use std::path::{Path, PathBuf};

use crate::board::Image;
use crate::command::shell;
use crate::root;

/// Builds `program` in a new subfolder `name` of `folder`, with further arguments for CMake.
pub fn build(program: &str, folder: &Path, name: &str, arguments: &str) -> PathBuf {
    let checkout = root().display();
    let script = format!(
        "cp -r '{checkout}/tests/c' {name} && cd {name} && \
         cmake -B build -DCHECKOUT='{checkout}' -DPROGRAM={program} {arguments} && cmake --build build"
    );
    shell(&script, folder).says(0, &[]);
    folder.join(name).join("build/app")
}

/// CMake's arguments for a Cortex-M.
pub const CROSS: &str = "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY";
/// The linker's layout of `cortex_m.c`.
pub const BARE_LAYOUT: &str =
    "-Wl,--gc-sections,-e,start,-u,vectors,-Ttext=0x40,-Tbss=0x20000000,--section-start=.vectors=0";

/// Builds `cortex_m.c` with these flags for the compiler, and no C library.
pub fn for_cortex_m(folder: &Path, name: &str, flags: &str) -> Image {
    let arguments = format!(
        "{CROSS} -DCMAKE_C_FLAGS='-Os -ffreestanding {flags}' \
         -DCMAKE_EXE_LINKER_FLAGS='-nostdlib {BARE_LAYOUT}'"
    );
    Image::load(&build("cortex_m.c", folder, name, &arguments))
}

/// A Cortex-M0 program that calls `castle_solve`, and the flash that this adds to it.
pub fn flash_on_cortex_m0(folder: &Path) -> (Image, u64) {
    let image = for_cortex_m(folder, "with", "-mcpu=cortex-m0");
    let added = image.flash - for_cortex_m(folder, "without", "-mcpu=cortex-m0 -DBASELINE").flash;
    (image, added)
}
