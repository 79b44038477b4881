#include "text/text.h"

static void unsupported(void) { guard_over_limit("irkit cannot write text yet"); }

void text_write(const Module *module, const TextWriteOptions *options, const Sink *sink) {
  (void)module, (void)options, (void)sink, unsupported();
}
Excerpter *text_excerpter(const Module *module, Arena *arena) { return (void)module, (void)arena, NULL; }
void text_write_inst(Excerpter *excerpter, const Body *body, const Inst *inst, Buffer *out) {
  (void)excerpter, (void)body, (void)inst, (void)out, unsupported();
}
void text_write_value(Excerpter *excerpter, const Body *body, ValueId value, Buffer *out) {
  (void)excerpter, (void)body, (void)value, (void)out, unsupported();
}
