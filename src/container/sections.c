// The sections that may hold IR, which have the same names in ELF, COFF and WebAssembly.
#include "container/unwrap.h"

SectionUse section_use(Str name) {
  if (str_is(name, ".llvmbc") || str_is(name, ".llvm.lto")) // -fembed-bitcode and rustc; -ffat-lto-objects
    return SECTION_BITCODE;
  if (str_is(name, ".llvm.offloading") || str_is(name, ".hip_fatbin") ||
      str_starts_with(name, STR(BUNDLE_MAGIC)))
    return SECTION_OFFLOADING;
  if (str_is(name, ".llvm_bc"))
    return SECTION_PATHS;
  return str_starts_with(name, STR(".gnu.lto_")) ? SECTION_GCC_LTO : SECTION_OTHER;
}

void box_open_section(Box *box, Str name, Str bytes) {
  switch (section_use(name)) {
  case SECTION_BITCODE: box_open_bitcode(box, bytes); break;
  case SECTION_OFFLOADING:
    box_open_variant(box, bytes, str_consume(&name, STR(BUNDLE_MAGIC)) ? name : STR(""));
    break;
  case SECTION_PATHS: box->bitcode_paths = bytes; break;
  case SECTION_GCC_LTO:
    box->search->advice = "was compiled by GCC, whose -flto does not make LLVM IR; compile with clang";
    break;
  case SECTION_OTHER: break;
  }
}
