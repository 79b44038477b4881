// ir-dis --info.
#include "json.h"
#include "listing.h"

#include <inttypes.h>

static const char *const formats[] = {
    [IRK_TEXT] = "text", [IRK_BITCODE] = "bitcode", [IRK_BYTECODE] = "bytecode"};

static const char *pointers_of(const irk_description *about) {
  return about->opaque_pointers ? "opaque" : "typed";
}

static void print_fact(FILE *out, const char *label, const char *text) {
  if (*text)
    fprintf(out, "  %-13s%s\n", label, text);
}

static void print_contents(FILE *out, const irk_description *about) {
  fprintf(out, "  release:     LLVM %u, %s pointers\n", about->release, pointers_of(about));
  fprintf(out, "  needs:       LLVM %u%s%s\n", about->oldest_release,
          *about->deciding_construct ? ", for " : "", about->deciding_construct);
  fprintf(out, "  functions:   %" PRIu64 " defined, %" PRIu64 " declared\n", about->definitions,
          about->declarations);
  fprintf(out, "  variables:   %" PRIu64 "\n", about->variables);
  fprintf(out, "  aliases:     %" PRIu64 "\n", about->aliases);
  fprintf(out, "  code:        %" PRIu64 " instructions in %" PRIu64 " blocks\n", about->instructions,
          about->blocks);
  print_fact(out, "debug info:", about->has_debug_info ? "yes" : "no");
  print_fact(out, "summary:", about->has_summary ? "yes" : "no");
}

static void print_text(FILE *out, const char *name, const irk_description *about) {
  fprintf(out, "%s:\n", name);
  print_fact(out, "container:", about->container);
  print_fact(out, "format:", formats[about->format]);
  print_fact(out, "producer:", about->producer);
  print_fact(out, "target:", about->triple);
  print_fact(out, "data layout:", about->data_layout);
  if (about->has_contents)
    print_contents(out, about);
  if (!about->is_complete)
    print_fact(out, "damaged:", "this is what could be read");
}

static void print_json_contents(FILE *out, const irk_description *about) {
  print_json_field(out, "pointers", pointers_of(about));
  print_json_field(out, "needs_for", about->deciding_construct);
  const struct {
    const char *name;
    uint64_t value;
  } numbers[] = {{"release", about->release},         {"needs", about->oldest_release},
                 {"definitions", about->definitions}, {"declarations", about->declarations},
                 {"variables", about->variables},     {"aliases", about->aliases},
                 {"blocks", about->blocks},           {"instructions", about->instructions}};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    fprintf(out, ",\"%s\":%" PRIu64, numbers[i].name, numbers[i].value);
  print_json_flag(out, "debug_info", about->has_debug_info);
  print_json_flag(out, "summary", about->has_summary);
}

static void print_json(FILE *out, const char *name, const irk_description *about) {
  fputs("{\"file\":", out);
  print_json_string(out, name);
  print_json_field(out, "container", about->container);
  print_json_field(out, "format", formats[about->format]);
  print_json_field(out, "producer", about->producer);
  print_json_field(out, "target", about->triple);
  print_json_field(out, "data_layout", about->data_layout);
  if (about->has_contents)
    print_json_contents(out, about);
  print_json_flag(out, "damaged", !about->is_complete);
  fputs("}\n", out);
}

void print_description(FILE *out, const Job *job, const char *name, const irk_description *about) {
  if (job->command->format == FORMAT_JSON)
    print_json(out, name, about);
  else
    print_text(out, name, about);
}
