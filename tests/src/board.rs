//! The boards, their budgets, and what their images hold.

use std::ops::Range;
use std::path::{Path, PathBuf};

use object::elf::{SHF_ALLOC, SHF_WRITE};
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags, SectionKind};

use crate::command::cargo_build;
use crate::root;

/// A board that has a folder under `firmware`.
pub struct Board {
    /// The folder, and the word in the banner.
    pub name: &'static str,
    /// The emulator's command, up to the image.
    pub qemu: &'static [&'static str],
    /// The most flash that the image may take, in bytes.
    pub flash_budget: u64,
    /// The most RAM, static and stack.
    pub ram_budget: u64,
    env: &'static [(&'static str, &'static str)],
    stack: fn(&Image) -> Range<u64>,
}

/// The BBC micro:bit v1. flip-link puts its stack at the start of RAM.
pub const MICROBIT: Board = Board {
    name: "microbit",
    qemu: &["qemu-system-arm", "-M", "microbit", "-kernel"],
    flash_budget: 12 * 1024,
    ram_budget: 8 * 1024,
    env: &[],
    stack: |image| 0x2000_0000..image.symbol("_stack_start"),
};

/// The `HiFive1` Rev B.
pub const HIFIVE1: Board = Board {
    name: "hifive1",
    qemu: &["qemu-system-riscv32", "-M", "sifive_e,revb=on", "-kernel"],
    stack: |image| image.symbol("_estack")..image.symbol("_stack_start"),
    ..MICROBIT
};

/// The Arduino Uno. Its tools place RAM at `0x80_0000`.
pub const UNO: Board = Board {
    name: "uno",
    qemu: &["qemu-system-avr", "-M", "uno", "-bios"],
    flash_budget: 16 * 1024,
    ram_budget: 1792,
    env: &[("RUSTC_BOOTSTRAP", "1")],
    stack: |image| image.symbol("_end")..0x80_0900,
};

impl Board {
    /// Builds the image as a user does, from the board's folder.
    pub fn build(&self) -> Image {
        let folder = root().join("firmware").join(self.name);
        Image::load(&cargo_build(&folder, &["--release"], self.env))
    }

    /// Builds a program from the board's `examples` folder.
    pub fn build_example(&self, name: &str) -> Image {
        let folder = root().join("firmware").join(self.name);
        Image::load(&cargo_build(&folder, &["--release", "--example", name], self.env))
    }

    /// The addresses that the stack may grow over.
    pub fn stack(&self, image: &Image) -> Range<u64> {
        (self.stack)(image)
    }
}

/// A linked program for a board.
pub struct Image {
    /// The ELF file.
    pub path: PathBuf,
    /// Its bytes.
    pub elf: Vec<u8>,
    /// Code, constants, and the first values of statics.
    pub flash: u64,
    /// Statics.
    pub static_ram: u64,
    /// Demangled names, with the addresses that they cover.
    pub symbols: Vec<(String, Range<u64>)>,
}

impl Image {
    /// Reads an ELF file.
    pub fn load(path: &Path) -> Self {
        let elf = std::fs::read(path).expect("the image is there");
        let file = object::File::parse(&*elf).expect("the image is ELF");
        let (mut flash, mut static_ram) = (0, 0);
        for section in file.sections() {
            let SectionFlags::Elf { sh_flags, .. } = section.flags() else { continue };
            // riscv-rt marks the bootloader's flash and the free RAM with sections of their own.
            let is_filler = matches!(section.name(), Ok(".text.dummy" | ".stack"));
            if sh_flags.contains(SHF_ALLOC) && !is_filler {
                flash +=
                    section.size() * u64::from(section.kind() != SectionKind::UninitializedData);
                static_ram += section.size() * u64::from(sh_flags.contains(SHF_WRITE));
            }
        }
        let symbols = file.symbols().filter_map(|symbol| {
            // The lowest bit of an Arm function's address only says "Thumb".
            let start = symbol.address() & !u64::from(symbol.kind() == object::SymbolKind::Text);
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name().ok()?));
            Some((name, start..start + symbol.size()))
        });
        Self { path: path.into(), flash, static_ram, symbols: symbols.collect(), elf }
    }

    /// A symbol's address.
    pub fn symbol(&self, name: &str) -> u64 {
        let found = self.symbols.iter().find(|(known, _)| known == name);
        found.unwrap_or_else(|| panic!("the image has no {name}")).1.start
    }
}
