// usage: calls FILE...
// Prints `FILE:LINE:COLUMN CALLER CALLEE` for each call and invoke. `-` stands for a missing location, and
// `?` for a callee that is not known.
#include <irkit/irkit.h>

#include <stdio.h>

// A name may hold any bytes. Those that would break the line are escaped as in IR.
static void print_string(irk_string text) {
  for (size_t i = 0; i < text.size; i++) {
    const unsigned char c = (unsigned char)text.data[i];
    printf(c < ' ' || c == 0x7F ? "\\%02X" : "%c", c);
  }
}

static void print_name(irk_module *module, irk_value global) {
  if (irk_name(module, global).size) {
    print_string(irk_name(module, global));
    return;
  }
  const char *const numbered = irk_text(module, global); // such as "@0"
  fputs(numbered ? numbered + 1 : "?", stdout);
}

// With typed pointers, a direct call may go through a cast.
static irk_value callee_of(const irk_module *module, irk_value call) {
  irk_value callee = irk_operand(module, call, 0);
  while (irk_kind(module, callee) == IRK_CONSTANT && irk_op_of(module, callee) == IRK_OP_BITCAST)
    callee = irk_operand(module, callee, 0);
  return callee;
}

static void print_call(irk_module *module, irk_value caller, irk_value call) {
  irk_location location;
  if (irk_location_of(module, call, &location)) {
    print_string(location.file);
    printf(":%u:%u ", location.line, location.column);
  } else {
    fputs("- ", stdout);
  }
  print_name(module, caller);
  putchar(' ');
  const irk_value callee = callee_of(module, call);
  const irk_value_kind kind = irk_kind(module, callee);
  if (kind == IRK_FUNCTION || kind == IRK_ALIAS || kind == IRK_IFUNC)
    print_name(module, callee);
  else
    putchar('?');
  putchar('\n');
}

static void print_calls(irk_module *module, irk_value function) {
  for (uint32_t i = 0; i < irk_block_count(module, function); i++) {
    irk_value inst = irk_first_instruction(module, irk_block(module, function, i));
    for (; inst.opaque; inst = irk_next_instruction(module, inst)) {
      if (irk_op_of(module, inst) == IRK_OP_CALL || irk_op_of(module, inst) == IRK_OP_INVOKE)
        print_call(module, function, inst);
    }
  }
}

static void print_errors(irk_module *module) {
  const irk_diagnostic *diagnostic = NULL;
  for (uint32_t i = 0; (diagnostic = irk_module_diagnostic(module, i)); i++) {
    if (diagnostic->severity == IRK_ERROR && diagnostic->line)
      fprintf(stderr, "%s:%u: %s\n", diagnostic->file, diagnostic->line, diagnostic->message);
    else if (diagnostic->severity == IRK_ERROR)
      fprintf(stderr, "%s: %s\n", diagnostic->file, diagnostic->message);
  }
}

static bool print_module(const irk_input *input, uint32_t index) {
  irk_module *module = NULL;
  irk_status status = irk_module_open(input, index, NULL, &module);
  if (status == IRK_OK)
    status = irk_materialize_all(module);
  for (uint32_t i = 0; status == IRK_OK && i < irk_global_count(module); i++)
    print_calls(module, irk_global(module, i));
  if (status == IRK_INVALID)
    print_errors(module);
  else if (status != IRK_OK)
    fputs("calls: out of memory\n", stderr);
  irk_module_close(module);
  return status == IRK_OK;
}

// An archive holds several modules.
static bool print_file(const char *path) {
  irk_input *input = NULL;
  if (irk_input_open_file(path, &input) != IRK_OK) {
    perror(path);
    return false;
  }
  bool read_all = true;
  for (uint32_t i = 0; i < irk_input_module_count(input); i++)
    read_all = print_module(input, i) && read_all;
  irk_input_close(input);
  return read_all;
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fputs("usage: calls FILE...\n", stderr);
    return 2;
  }
  bool read_all = true;
  for (int i = 1; i < argc; i++)
    read_all = print_file(argv[i]) && read_all;
  return read_all && !fflush(stdout) ? 0 : 1;
}
