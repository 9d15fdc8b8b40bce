// Answers castles of up to 50x50 from Serial, even on an Uno: the sweep never stores the castle.
// Send the width, the height and the cells, each followed by a space, a comma or a line end.
// Wait for the answer before the next castle. Send `!` to start again, at any time and after an error.
// This is not the protocol of `castle --port`: there is no banner or checksum. Use a serial terminal.

#include <castle.h>

const castle_status BAD_TEXT = -1, RESTART = -2;
castle_sweep sweep;

int readByte() {
  while (!Serial.available()) {}
  return Serial.read();
}

// A number above 255 becomes 255, which exceeds every limit.
// Serial.parseInt() would return 0 after a pause, and skip stray characters.
castle_status readNumber(uint8_t *number) {
  int value = -1;
  for (;;) {
    int next = readByte();
    if (next >= '0' && next <= '9') {
      value = min(max(value, 0) * 10 + next - '0', 255);
    } else if (next == '!') {
      return RESTART;
    } else if (!isSpace(next) && next != ',') {
      return BAD_TEXT;
    } else if (value >= 0) {
      *number = value;
      return CASTLE_OK;
    }
  }
}

castle_status solve(castle_answer *answer) {
  uint8_t width, height, cells[CASTLE_SWEEP_MAX_SIDE];
  castle_status status = readNumber(&width);
  if (status == CASTLE_OK) status = readNumber(&height);
  if (status != CASTLE_OK) return status;
  status = castle_sweep_start(&sweep, width, height);
  for (uint8_t row = 0; row < height && status == CASTLE_OK; row++) {
    for (uint8_t column = 0; column < width; column++) {
      status = readNumber(&cells[column]);
      if (status != CASTLE_OK) return status;
    }
    status = castle_sweep_row(&sweep, cells);
  }
  return castle_sweep_finish(&sweep, answer);
}

void printCell(const castle_answer &answer) {
  Serial.print(answer.row);
  Serial.print(' ');
  Serial.print(answer.column);
}

void printAnswer(const castle_answer &answer) {
  Serial.println(answer.rooms);
  Serial.println(answer.largest);
  Serial.println(answer.merged);
  if (answer.side) {
    printCell(answer);
    Serial.print(' ');
    Serial.println(answer.side);
  } else {
    Serial.println(F("none"));
  }
}

void setup() {
  Serial.begin(115200);
  while (!Serial) {}
  Serial.println(F("send a castle"));
}

void loop() {
  castle_answer answer = {};
  castle_status status = solve(&answer);
  if (status == CASTLE_OK) return printAnswer(answer);
  if (status == RESTART) return;

  Serial.print(F("error "));
  Serial.print(status);  // castle.h lists them
  if (answer.row) {
    Serial.print(F(" at cell "));
    printCell(answer);
  }
  Serial.println(F("; send !"));
  while (readByte() != '!') {}
}
