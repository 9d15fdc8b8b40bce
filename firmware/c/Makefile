# Builds libcastle_c.a with Castle in it and nothing else. CMakeLists.txt takes the same steps.
#
#   make -C castle/firmware/c                                   for the host
#   make -C castle/firmware/c RUST_TARGET=thumbv6m-none-eabi    for a Cortex-M0
#
# BINUTILS is the prefix of the `objcopy` and `ar` to use, such as riscv32-unknown-elf-.

RUST_TARGET ?=
BINUTILS ?= $(if $(filter thumb%,$(RUST_TARGET)),arm-none-eabi-)

folder := ../target/$(RUST_TARGET)/release
# Relative paths would start from the workspace for rustc, and from here for the other tools.
cargo_folder := $(CURDIR)/../target/c
built := $(cargo_folder)/$(RUST_TARGET)/release
cargo := CASTLE_ISOLATES_ITS_OBJECT=1 cargo rustc --quiet --locked --release \
	--target-dir '$(cargo_folder)' $(RUST_TARGET:%=--target %)
lld = '$(shell rustc --print target-libdir)/../bin/rust-lld' -flavor gnu
functions = $(shell sed -n 's/^castle_status \(castle_[a-z_]*\).*/\1/p' castle.h)

.PHONY: archive
archive:
ifeq ($(findstring -none,$(RUST_TARGET)),)
	@# With an operating system there is a C library, so Castle's own object is enough.
	$(cargo) -- --emit obj='$(built)/castle.o'
else
	@# A bare-metal program may have none, so the object gets private copies of the routines it calls.
	$(cargo)
	$(lld) -r --gc-sections $(functions:%=-u %) '$(built)/libcastle_c.a' -o '$(built)/castle.o'
	@# If only some objects have a .note.GNU-stack section, the linker warns about the others.
	$(BINUTILS)objcopy $(functions:%=-G %) -R .llvmbc -R .llvmcmd -R .note.GNU-stack '$(built)/castle.o'
endif
	mkdir -p $(folder)
	rm -f $(folder)/libcastle_c.a
	$(BINUTILS)ar rcs $(folder)/libcastle_c.a '$(built)/castle.o'
