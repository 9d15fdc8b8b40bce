// A robot's map of a 16x16 maze. It adds each wall that it sees, and asks if the goal is still in reach.
// Each loop() gives the flood only the time that the motors can spare. At the end the map is saved, for the next boot.

#include <castle.h>

const uint8_t SIDE = 16;
const size_t WORDS = CASTLE_STEP_WORDS(SIDE, SIDE);
uint16_t work[WORDS];
// No step starts later than this in a loop().
const unsigned long SPARE_MICROSECONDS = 1000;

// This stands in for the robot's sensors.
const struct {
  uint8_t row, column;
  char side;
} WALLS[] = {{SIDE, 1, 'E'}, {SIDE - 1, 1, 'E'}, {SIDE - 1, 1, 'N'}};
// The map's cells on their way to and from the store.
uint8_t cells[SIDE * SIDE];

// These stand in for a store that replaces the cells whole or not at all when the power fails, such as littlefs.
// Do not write over the only copy in EEPROM: castle_load often accepts a mix of an old and a new map.
// Here nothing is stored, so every boot is like the first.
void storeReplace(const uint8_t *, size_t) {}
bool storeRead(uint8_t *, size_t) { return false; }

uint8_t wallsSeen = 0;
bool isFlooding = false, isSaved = false;

// A new wall restarts the flood.
castle_status seeNextWall() {
  const auto &wall = WALLS[wallsSeen++];
  isFlooding = true;
  return castle_set_wall(work, WORDS, wall.row, wall.column, wall.side, true);
}

// Save the cells and not `work`, because castle_load notices any one wrong cell.
castle_status saveMap() {
  isSaved = true;
  castle_status status = CASTLE_OK;
  for (size_t i = 0; i < sizeof cells && status == CASTLE_OK; i++) {
    status = castle_cell_at(work, WORDS, i / SIDE + 1, i % SIDE + 1, &cells[i]);
  }
  if (status == CASTLE_OK) storeReplace(cells, sizeof cells);
  return status;
}

// If the store is blank or damaged, this starts a map with only its outer wall.
castle_status restoreMap() {
  castle_answer fault;
  if (storeRead(cells, sizeof cells) && castle_load(cells, SIDE, SIDE, work, WORDS, &fault) == CASTLE_OK) {
    Serial.println(F("map restored"));
    isFlooding = true;
    return CASTLE_OK;
  }
  Serial.println(F("new map"));
  return castle_reset(SIDE, SIDE, work, WORDS);
}

castle_status printReach() {
  castle_room start, goal;
  castle_status status = castle_room_at(work, WORDS, SIDE, 1, &start);
  if (status == CASTLE_OK) status = castle_room_at(work, WORDS, SIDE / 2, SIDE / 2, &goal);
  if (status != CASTLE_OK) return status;
  Serial.print(start.id == goal.id ? F("goal in reach") : F("goal cut off"));
  Serial.print(F(", cells in reach: "));
  Serial.println(start.size);
  return CASTLE_OK;
}

castle_status floodInSpareTime() {
  for (unsigned long start = micros(); micros() - start < SPARE_MICROSECONDS;) {
    castle_answer answer;
    castle_status status = castle_solve_step(work, WORDS, &answer);
    if (status != CASTLE_NOT_SOLVED) {
      isFlooding = false;
      return status == CASTLE_OK ? printReach() : status;
    }
  }
  return CASTLE_OK;
}

void report(castle_status status) {
  if (status == CASTLE_OK) return;
  Serial.print(F("error "));
  Serial.println(status);  // castle.h lists them
}

void setup() {
  // Do not wait for Serial: on a Leonardo or a Micro it is not ready until a computer opens the port.
  Serial.begin(115200);
  report(restoreMap());
}

void loop() {
  if (isFlooding) {
    report(floodInSpareTime());
  } else if (wallsSeen < sizeof WALLS / sizeof *WALLS) {
    report(seeNextWall());
  } else if (!isSaved) {
    report(saveMap());
  }
  // Run the motors here.
}
