/* INSERT adds defmt's section to avr-gcc's own script. Without it, this one would replace that. */
INCLUDE defmt.x
INSERT AFTER .comment;
