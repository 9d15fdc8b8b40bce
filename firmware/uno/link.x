/* INSERT adds defmt's section to avr-gcc's own script. Without INSERT, this script would replace avr-gcc's. */
INCLUDE defmt.x
INSERT AFTER .comment;
