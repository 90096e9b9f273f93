/* Finds a request's operation in OPERATIONS, and runs it. */

static char line[PROBE_LINE_BYTES];

char *probe_line(void) {
  return line;
}

/* Moves past `word` and `separator` if the text begins with them. */
static bool skip_word(const char **text, const char *word, char separator) {
  const char *next = *text;
  for (; *word != '\0'; word++, next++) {
    if (*next != *word) {
      return false;
    }
  }
  if (*next != separator) {
    return false;
  }
  *text = next + 1;
  return true;
}

static int nibble_of(char symbol) {
  return symbol <= '9' ? symbol - '0' : symbol - 'a' + 10;
}

const char *probe_answer(void) {
  static uint8_t operands[PROBE_LINE_BYTES / 2];
  static char answer[PROBE_LINE_BYTES];
  const char *text = line;
  io.as_limbs = skip_word(&text, "limbs", ':');
  size_t found = 0;
  while (!skip_word(&text, OPERATIONS[found].name, ' ')) {
    require(++found < COUNT_OF(OPERATIONS));
  }
  size_t size = 0;
  for (; *text != '\0' && *text != '\n'; text += 2) {
    operands[size++] = (uint8_t)(nibble_of(text[0]) << 4 | nibble_of(text[1]));
  }

  io.end = operands + size;
  io.answer = answer;
  io.answer_end = answer + sizeof answer - 1;
  io.first_lane = 0;
  io.has_lanes = false;
  do {
    io.next = operands;
    OPERATIONS[found].run();
    io.first_lane += LANES;
  } while (io.has_lanes && io.first_lane < PROBE_LANES);
  *io.answer = '\0';
  return answer;
}
