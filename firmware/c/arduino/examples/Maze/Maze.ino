// A robot's map of a 16x16 maze. It adds each wall that it sees, and asks if the goal is still in reach.
// Each loop() gives the flood only the time that the motors can spare. At the end the map is saved and restored.

#include <castle.h>

const uint8_t SIDE = 16;
const size_t WORDS = CASTLE_STEP_WORDS(SIDE, SIDE);
uint16_t work[WORDS];
// No step starts later than this in a loop().
const unsigned long SPARE_MICROSECONDS = 1000;

// These stand in for the robot's sensors, and for its EEPROM or flash.
const struct {
  uint8_t row, column;
  char side;
} WALLS[] = {{SIDE, 1, 'E'}, {SIDE - 1, 1, 'E'}, {SIDE - 1, 1, 'N'}};
uint8_t saved[SIDE * SIDE];

uint8_t wallsSeen = 0;
bool isFlooding = false, isSaved = false;

// A new wall restarts the flood.
castle_status seeNextWall() {
  const auto &wall = WALLS[wallsSeen++];
  isFlooding = true;
  return castle_set_wall(work, WORDS, wall.row, wall.column, wall.side, true);
}

// Save the cells and not `work`, because castle_load notices if a cell has been damaged.
castle_status saveMap() {
  isSaved = true;
  castle_status status = CASTLE_OK;
  for (size_t i = 0; i < sizeof saved && status == CASTLE_OK; i++) {
    status = castle_cell_at(work, WORDS, i / SIDE + 1, i % SIDE + 1, &saved[i]);
  }
  return status;
}

castle_status restoreMap() {
  castle_answer fault;
  castle_status status = castle_load(saved, SIDE, SIDE, work, WORDS, &fault);
  isFlooding = status == CASTLE_OK;
  if (isFlooding) Serial.println(F("map restored"));
  return status;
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
  Serial.begin(115200);
  while (!Serial) {}
  report(castle_reset(SIDE, SIDE, work, WORDS));
}

void loop() {
  if (isFlooding) {
    report(floodInSpareTime());
  } else if (wallsSeen < sizeof WALLS / sizeof *WALLS) {
    report(seeNextWall());
  } else if (!isSaved) {
    report(saveMap());
    report(restoreMap());
  }
  // Run the motors here.
}
