// Prints docs/fates.md from the rows that conversion reads. A build with the tests has it as
// test/make-fates-doc.
#include "convert/platform.h"
#include "diag/findings.h"
#include "lang/features.h"

#include <stdio.h>

#define HINT "Dropped."
#define BINDING "Refused."
#define TRANSLATED(step, sentence) sentence

typedef struct Row {
  const char *name, *value;
  Platform platform;
  Releases lacking;
  const char *fate;
} Row;

#define ROW(name, value, platform, releases, fate) {name, value, platform, EXCEPT(releases), fate},

static const Row attributes[] = {
#define ATTRIBUTE(id, keyword, form, code, accepted, on_function, on_param, on_result, fate)                 \
  ROW(keyword, "*", ON_ANY,                                                                                  \
      ((on_function) ? (on_function) : ALL_RELEASES) & ((on_param) ? (on_param) : ALL_RELEASES) &            \
          ((on_result) == (on_param) || !(on_result) ? ALL_RELEASES : (on_result)),                          \
      fate)
#include "lang/attributes.def"
};

static const Row attachments[] = {
#define ATTACHMENT_KIND(id, name, releases, fate) ROW("!" name, "*", ON_ANY, releases, fate)
#include "lang/attachment_kinds.def"
};

static const Row bundles[] = {
#define BUNDLE(id, tag, inputs, releases, fate) ROW(tag, "*", ON_ANY, releases, fate)
#include "lang/bundles.def"
};

static const Row flags[] = {
#define INST_FLAG(id, keyword, code, fate) ROW(keyword, "*", ON_ANY, ALL_RELEASES, fate)
#include "lang/flags.def"
};

static const Row back_end_attributes[] = {
#define KEYWORD_ATTRIBUTE(name, ...) ROW(name, "*", __VA_ARGS__)
#define STRING_ATTRIBUTE(name, ...) ROW("\"" name "\"", __VA_ARGS__)
#define MODULE_FLAG(...)
#define NAMED_METADATA(...)
#include "convert/backends/facts.def"
};

static const Row back_end_metadata[] = {
#define KEYWORD_ATTRIBUTE(...)
#define STRING_ATTRIBUTE(...)
#define MODULE_FLAG(...) ROW(__VA_ARGS__)
#define NAMED_METADATA(name, ...) ROW("!" name, "*", __VA_ARGS__)
#include "convert/backends/facts.def"
};

static const Row features[] = {
#define BINDING_FEATURE(platform, pattern) ROW(pattern, "*", platform, ALL_RELEASES, BINDING)
#define RENAMED_FEATURE(platform, older, newer, along_with)                                                  \
  ROW(older, "*", platform, ALL_RELEASES, "It becomes `" newer "`, and back.")
#include "convert/backends/features.def"
};

#undef HINT
#define HINT TRANSLATED

static const Row intrinsics[] = {
#define INTRINSIC(names, targets, platform, form, fate) {names, "*", platform, targets, fate},
#include "convert/intrinsics/fates.def"
};

static const struct {
  Platform platform;
  const char *name;
} platforms[] = {
    {ON_ANY, ""},
    {ON_X86, "x86"},
    {ON_GPU, "GPUs"},
    {ON_X86_32, "i386"},
    {ON_X86_64, "x86-64"},
    {ON_AARCH64, "AArch64"},
    {ON_ARM, "ARM"},
    {ON_RISCV, "RISC-V"},
    {ON_POWERPC, "PowerPC"},
    {ON_SYSTEMZ, "s390x"},
    {ON_WASM, "WebAssembly"},
    {ON_NVPTX, "NVPTX"},
    {ON_AMDGPU, "AMDGPU"},
    {ON_MIPS, "MIPS"},
    {ON_SPARC, "SPARC"},
    {ON_BPF, "BPF"},
    {ON_LOONGARCH, "LoongArch"},
    {ON_SHADERS, "SPIR, DirectX"},
    {ON_16_BITS, "AVR, MSP430"},
    {ON_OTHER, "others"},
    {IF_64_BITS, "64 bits"},
    {IF_ELF, "ELF"},
    {IF_APPLE, "Apple"},
    {IF_WINDOWS, "Windows"},
    {IF_MSVC, "MSVC"},
    {IF_LINUX, "Linux"},
    {IF_ANDROID, "Android"},
    {IF_GLIBC, "glibc"},
    {IF_AIX, "AIX"},
};

static void print_platform(uint32_t rest) {
  const char *separator = " (";
  for (size_t i = 0; i < COUNT_OF(platforms); i++) {
    if (platforms[i].platform & ~rest)
      continue;
    rest &= ~(uint32_t)platforms[i].platform;
    if (*platforms[i].name) {
      printf("%s%s", separator, platforms[i].name);
      separator = ", ";
    }
  }
  printf("%s", *separator == ',' ? ")" : "");
}

// The rows of flags and features say nothing of releases, which other tables give.
static void print_table(Findings *findings, const char *title, const Row *rows, size_t count) {
  Releases lacking = NO_RELEASE;
  for (size_t i = 0; i < count; i++)
    lacking |= rows[i].lacking;
  printf("\n## %s\n\n%s", title,
         lacking ? "| Name | For | Fate |\n|---|---|---|\n" : "| Name | Fate |\n|---|---|\n");
  for (const Row *row = rows; row < rows + count; row++) {
    if (lacking && !row->lacking)
      continue;
    printf("| `%s`", row->name);
    if (strcmp(row->value, "*") != 0)
      printf(*row->value ? " = `%s`" : " with no value", row->value);
    print_platform(row->platform);
    if (lacking)
      printf(" | %s", row->lacking == ALL_RELEASES ? "any" : findings_format(findings, "%R", row->lacking));
    printf(" | %s |\n", row->fate);
  }
}

#define PRINT_TABLE(title, rows) print_table(&findings, title, rows, COUNT_OF(rows))

static void print_page(void *arena) {
  Module module = {0};
  module_init(&module);
  Findings findings = {.module = &module, .arena = arena};
  puts("# Fates\n\n"
       "What [conversion](conversion.md) does with each thing that the target lacks. `{a,b}` is either, and "
       "`*` is\n"
       "anything. Of the rows that fit, the first counts. What a translation cannot help is refused.\n\n"
       "`scripts/sources/fates.c` writes this page from the tables in `src`.");
  PRINT_TABLE("Attributes", attributes);
  PRINT_TABLE("Attachments", attachments);
  PRINT_TABLE("Operand bundles", bundles);
  PRINT_TABLE("Flags, on an instruction that does not take them in the target", flags);
  PRINT_TABLE("Attributes that back ends read", back_end_attributes);
  PRINT_TABLE("Module flags and named metadata", back_end_metadata);
  PRINT_TABLE("Features of processors, where the target does not know them", features);
  PRINT_TABLE("Intrinsics, where the target lacks them or has another form", intrinsics);
  module_free(&module);
}

int main(void) {
  Arena arena = {0};
  const Outcome outcome = guard_run(print_page, &arena);
  arena_free(&arena);
  return outcome.kind != OUTCOME_DONE;
}
