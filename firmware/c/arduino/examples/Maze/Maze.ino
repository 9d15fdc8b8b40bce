// A robot's map of a 16x16 maze. It adds each wall that it sees, and asks if the goal is still in reach.

#include <castle.h>

const size_t WORDS = CASTLE_WORDS(16, 16);
uint16_t work[WORDS];

void seeWall(size_t row, size_t column, char side) {
  castle_answer answer;
  castle_room start, goal;
  castle_status status = castle_set_wall(work, WORDS, row, column, side, true);
  if (status == CASTLE_OK) status = castle_solve_again(work, WORDS, &answer);
  if (status == CASTLE_OK) status = castle_room_at(work, WORDS, 16, 1, &start);
  if (status == CASTLE_OK) status = castle_room_at(work, WORDS, 8, 8, &goal);
  if (status != CASTLE_OK) {
    Serial.print("error ");
    Serial.println(status);
    return;
  }
  Serial.print(start.id == goal.id ? "goal in reach" : "goal cut off");
  Serial.print(", cells in reach: ");
  Serial.println(start.size);
}

void setup() {
  Serial.begin(115200);
  while (!Serial) {}
  castle_reset(16, 16, work, WORDS);
  seeWall(16, 1, 'E');
  seeWall(15, 1, 'E');
  seeWall(15, 1, 'N');
}

void loop() {}
