/* riscv-rt 0.13 does not place defmt-rtt's buffer. Without this, the image would contain the buffer as data
   to be flashed at an address in RAM. */
SECTIONS {
    .uninit (NOLOAD) : ALIGN(4) { *(.uninit .uninit.*) } > REGION_BSS
} INSERT AFTER .bss;
