// A robot's map of a 16x16 maze. It adds each wall that it sees, and asks if the goal is still in reach.
// The flood takes one short step in each loop(), so it never holds up the motors.

#include <castle.h>

const size_t WORDS = CASTLE_STEP_WORDS(16, 16);
uint16_t work[WORDS];

// These stand in for the robot's sensors.
const struct {
  uint8_t row, column;
  char side;
} WALLS[] = {{16, 1, 'E'}, {15, 1, 'E'}, {15, 1, 'N'}};
uint8_t wallsSeen = 0;
bool isFlooding = false;

// A new wall restarts the flood.
castle_status seeNextWall() {
  if (wallsSeen == sizeof WALLS / sizeof *WALLS) return CASTLE_OK;
  const auto &wall = WALLS[wallsSeen++];
  isFlooding = true;
  return castle_set_wall(work, WORDS, wall.row, wall.column, wall.side, true);
}

castle_status printReach() {
  castle_room start, goal;
  castle_status status = castle_room_at(work, WORDS, 16, 1, &start);
  if (status == CASTLE_OK) status = castle_room_at(work, WORDS, 8, 8, &goal);
  if (status != CASTLE_OK) return status;
  Serial.print(start.id == goal.id ? F("goal in reach") : F("goal cut off"));
  Serial.print(F(", cells in reach: "));
  Serial.println(start.size);
  return CASTLE_OK;
}

castle_status floodOneStep() {
  castle_answer answer;
  castle_status status = castle_solve_step(work, WORDS, &answer);
  if (status == CASTLE_NOT_SOLVED) return CASTLE_OK;
  isFlooding = false;
  return status == CASTLE_OK ? printReach() : status;
}

void setup() {
  Serial.begin(115200);
  while (!Serial) {}
  castle_reset(16, 16, work, WORDS);
}

void loop() {
  castle_status status = isFlooding ? floodOneStep() : seeNextWall();
  if (status != CASTLE_OK) {
    Serial.print(F("error "));
    Serial.println(status);  // castle.h lists them
  }
  // Run the motors here.
}
