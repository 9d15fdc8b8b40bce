# Builds libcastle_c.a with Castle in it and nothing else. CMakeLists.txt builds the same library.
#
#   make -C castle/firmware/c                                        for the host
#   make -C castle/firmware/c RUST_TARGET=thumbv6m-none-eabi         for a Cortex-M0
#   make -C castle/firmware/c RUST_TARGET=avr-none MCU=atmega328p    for an AVR
#
# BINUTILS is the prefix of the `objcopy` and `ar` to use, such as riscv32-unknown-elf-.

RUST_TARGET ?=
is_avr := $(filter avr-none,$(RUST_TARGET))
BINUTILS ?= $(if $(is_avr),avr-,$(if $(filter thumb%,$(RUST_TARGET)),arm-none-eabi-))
# The archive goes to TARGET_DIR/RUST_TARGET/release, and cargo works in TARGET_DIR/c.
TARGET_DIR = ../target

folder := $(TARGET_DIR)/$(RUST_TARGET)/release
# A .cargo/config.toml in a folder above may set another target or profile, but the command line overrides it.
target := $(or $(RUST_TARGET),$(shell rustc --print host-tuple))
built := $(TARGET_DIR)/c/$(target)/release
cargo = cargo rustc --quiet --locked --release --crate-type staticlib \
	--target $(target) --config profile.toml --target-dir $(TARGET_DIR)/c
ifdef is_avr
ifndef MCU
$(error set MCU to the chip, as in MCU=atmega328p)
endif
# Rust ships no library for an AVR, so cargo compiles `core` from rust-src, which is an unstable feature.
cargo := RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Ctarget-cpu=$(MCU) $(cargo) -Zbuild-std=core
endif
# Cargo's archive. For an MSVC target, which is Rust's default on Windows, it is castle_c.lib.
whole = $(built)/$(shell echo | rustc - --print file-names --crate-name castle_c --crate-type staticlib --target $(target))
lld = '$(shell rustc --print target-libdir)/../bin/rust-lld' -flavor gnu
functions = $(shell sed -n 's/^castle_status \(castle_[a-z_]*\).*/\1/p' castle.h)

.PHONY: archive
archive:
	$(cargo)
ifeq ($(findstring -none,$(RUST_TARGET:avr-none=)),)
	@# An operating system or avr-gcc always brings a C library, so Castle's own object is enough.
	$(BINUTILS)ar p $(whole) $$($(BINUTILS)ar t $(whole) | grep ^castle_c) >$(built)/castle.o
else
	@# Other bare-metal programs may have none, so the object gets private copies of the routines it calls.
	$(lld) -r --gc-sections $(functions:%=-u %) $(whole) -o $(built)/castle.o
endif
ifneq ($(findstring -none,$(RUST_TARGET)),)
	@# If only some objects have a .note.GNU-stack section, the linker warns about the others.
	$(BINUTILS)objcopy $(functions:%=-G %) -R .llvmbc -R .llvmcmd -R .note.GNU-stack $(built)/castle.o
endif
	mkdir -p $(folder)
	rm -f $(folder)/libcastle_c.a
	$(BINUTILS)ar rcs $(folder)/libcastle_c.a $(built)/castle.o
