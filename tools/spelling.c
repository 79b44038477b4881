// LLVM had options for the two changes of spelling that took it several releases: opaque pointers, and debug
// records in place of calls.
#include "command.h"

enum { FIRST_WITH_OPAQUE_POINTERS = 15, LAST_WITH_TYPED_POINTERS = 15, FIRST_WITH_DEBUG_RECORDS = 19 };

static Choice debug_records(const Command *command) {
  if (command->tool->id == IR_DIS || command->as_text)
    return command->records_in_text;
  return command->tool->id == IR_VERIFY ? CHOICE_OPEN : command->records_in_bitcode;
}

void check_spelling(Command *command) {
  const uint32_t release = command->release;
  // LLVM 16 still takes what 15 wrote, if it is given the same option.
  if (command->opaque_pointers == CHOICE_NO && release == LAST_WITH_TYPED_POINTERS + 1)
    command->release = LAST_WITH_TYPED_POINTERS;
  else if (command->opaque_pointers == CHOICE_NO && release > LAST_WITH_TYPED_POINTERS)
    usage_error(command, "LLVM %u has no typed pointers, so it does not go with -opaque-pointers=0", release);
  if (command->opaque_pointers == CHOICE_YES && release && release < FIRST_WITH_OPAQUE_POINTERS)
    usage_error(command, "-opaque-pointers needs --llvm=%d or later", FIRST_WITH_OPAQUE_POINTERS);
  if (debug_records(command) == CHOICE_YES && release && release < FIRST_WITH_DEBUG_RECORDS)
    usage_error(command, "debug records need --llvm=%d or later", FIRST_WITH_DEBUG_RECORDS);
}

static uint32_t flag_for(Choice choice, uint32_t yes, uint32_t no) {
  return choice == CHOICE_YES ? yes : choice == CHOICE_NO ? no : 0;
}

uint32_t flags_for_spelling(const Command *command) {
  return flag_for(command->opaque_pointers, IRK_WITH_OPAQUE_POINTERS, IRK_WITH_TYPED_POINTERS) |
         flag_for(debug_records(command), IRK_WITH_DEBUG_RECORDS, IRK_WITH_DEBUG_CALLS);
}
