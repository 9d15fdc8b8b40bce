//! The boards, their budgets, and what their images hold.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use object::elf::{PT_LOAD, SHF_ALLOC, SHF_WRITE};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{Endianness, Object, ObjectSection, ObjectSymbol, SectionFlags, SectionKind};

use crate::command::cargo_build;
use crate::root;

/// A board that has a folder under `firmware`.
pub struct Board {
    /// The folder, and the word in the banner.
    pub name: &'static str,
    /// What runs its image.
    pub runner: Runner,
    /// The chip's flash, less any bootloader.
    pub flash: Range<u64>,
    /// The most flash that the image may take, in bytes.
    pub flash_budget: u64,
    /// The most RAM, static and stack.
    pub ram_budget: u64,
    /// The stack that one interrupt takes, with its handler.
    pub interrupt_frame: u64,
    env: &'static [(&'static str, &'static str)],
    stack: fn(&Image) -> Range<u64>,
}

/// An emulator's command, up to the image.
#[derive(Clone, Copy)]
pub enum Runner {
    /// QEMU, which has no timing: it sends as fast as the firmware reads.
    Qemu(&'static [&'static str]),
    /// A harness under `firmware`, which counts cycles and sends at the true line rate.
    Harness {
        /// What runs the harness.
        interpreter: &'static str,
        /// The harness.
        script: &'static str,
    },
}

impl Runner {
    /// The command.
    pub fn command(self) -> Command {
        let mut command = Command::new(match self {
            Self::Qemu(words) => words[0],
            Self::Harness { interpreter, .. } => interpreter,
        });
        match self {
            Self::Qemu(words) => command.args(&words[1..]),
            Self::Harness { script, .. } => command.arg(root().join("firmware").join(script)),
        };
        command
    }
}

/// The Raspberry Pi Pico. flip-link puts its stack at the start of RAM.
pub const PICO: Board = Board {
    name: "pico",
    runner: Runner::Harness { interpreter: "node", script: "pico/emulator/run.js" },
    flash: 0x1000_0000..0x1020_0000,
    flash_budget: 24 * 1024,
    ram_budget: 12 * 1024,
    interrupt_frame: 128,
    ..MICROBIT
};

/// The Embassy example, on a Pico. It has no budgets of its own.
pub const EMBASSY: Board = Board {
    name: "embassy",
    stack: |image| image.symbol("_stack_end")..image.symbol("_stack_start"),
    ..PICO
};

/// The BBC micro:bit v1. flip-link puts its stack at the start of RAM.
pub const MICROBIT: Board = Board {
    name: "microbit",
    runner: Runner::Qemu(&["qemu-system-arm", "-M", "microbit", "-kernel"]),
    flash: 0..256 * 1024,
    flash_budget: 7680,
    ram_budget: 6144,
    interrupt_frame: 60,
    env: &[],
    stack: |image| 0x2000_0000..image.symbol("_stack_start"),
};

/// The `HiFive1` Rev B.
pub const HIFIVE1: Board = Board {
    name: "hifive1",
    runner: Runner::Qemu(&["qemu-system-riscv32", "-M", "sifive_e,revb=on", "-kernel"]),
    flash: 0x2001_0000..0x2040_0000,
    flash_budget: 10_240,
    ram_budget: 6400,
    interrupt_frame: 96,
    stack: |image| image.symbol("_estack")..image.symbol("_stack_start"),
    ..MICROBIT
};

/// The Arduino Uno. Its tools place RAM at `0x80_0000`.
pub const UNO: Board = Board {
    name: "uno",
    runner: Runner::Harness { interpreter: "bash", script: "uno/emulator/run" },
    flash: 0..0x7E00,
    flash_budget: 12_288,
    ram_budget: 1600,
    interrupt_frame: 24,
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

    /// The example `library_only` with one of its calls, and the flash that the library takes in it.
    /// `profile` has environment variables that change the build's profile.
    pub fn library_only(&self, call: &str, profile: &[(&str, &str)]) -> (Image, u64) {
        let folder = root().join("firmware").join(self.name);
        let [baseline, image] = ["nothing", call].map(|call| {
            let args = ["--release", "--example", "library_only"];
            Image::load(&cargo_build(&folder, &args, &[&[("CASTLE_CALL", call)], profile].concat()))
        });
        let added = image.flash - baseline.flash;
        (image, added)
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

    /// The bytes that a flashing tool writes, by address: those of each section that has any.
    pub fn loaded(&self) -> Vec<(u64, Vec<u8>)> {
        let file = ElfFile32::<Endianness>::parse(&*self.elf).expect("the image is 32-bit ELF");
        let load_address = |offset: u64| {
            let segments = file.elf_program_headers().iter();
            segments.filter(|segment| segment.p_type(file.endian()) == PT_LOAD).find_map(
                |segment| {
                    let (start, size) = segment.file_range(file.endian());
                    let address = u64::from(segment.p_paddr(file.endian()));
                    (start..start + size).contains(&offset).then(|| address + offset - start)
                },
            )
        };
        let loaded = file.sections().filter_map(|section| {
            let (offset, 1..) = section.file_range()? else { return None };
            Some((load_address(offset)?, section.data().ok()?.to_vec()))
        });
        loaded.collect()
    }

    /// The first symbol with one of these parts in its name.
    pub fn find_any(&self, parts: &[&str]) -> Option<&str> {
        let mut names = self.symbols.iter().map(|(name, _)| name.as_str());
        names.find(|name| parts.iter().any(|part| name.contains(part)))
    }

    /// A symbol's address.
    pub fn symbol(&self, name: &str) -> u64 {
        let found = self.symbols.iter().find(|(known, _)| known == name);
        found.unwrap_or_else(|| panic!("the image has no {name}")).1.start
    }
}
