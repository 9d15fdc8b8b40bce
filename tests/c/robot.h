// What the test puts in place of the Maze sketch's stand-ins, to make an Uno behave like a robot on a battery.

#include <avr/eeprom.h>

// As on a Leonardo that no computer has opened, this is false. It still prints, for the test to read.
struct : Print {
  void begin(unsigned long baud) { Serial.begin(baud); }
  size_t write(uint8_t byte) override { return Serial.write(byte); }
  explicit operator bool() { return false; }
} unopenedSerial;

// The robot is switched off and on again after each save.
void storeReplace(const uint8_t *cells, size_t count) {
  eeprom_update_block(cells, 0, count);
  Serial.flush();
  asm volatile("cli\n jmp 0");
}

bool storeRead(uint8_t *cells, size_t count) {
  eeprom_read_block(cells, 0, count);
  return true;
}

#define Serial unopenedSerial
