/* riscv-rt 0.13 does not place defmt-rtt's buffer, which would then be data to flash at an address in RAM. */
SECTIONS {
    .uninit (NOLOAD) : ALIGN(4) { *(.uninit .uninit.*) } > REGION_BSS
} INSERT AFTER .bss;
