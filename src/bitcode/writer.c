#include "bitcode/writer.h"

void bitcode_write(const Module *module, const BitcodeWriteOptions *options, const Sink *sink) {
  (void)module, (void)options, (void)sink;
  guard_over_limit("irkit cannot write bitcode yet");
}
