// Before LLVM 11, a code generator probes a large frame only by calling a function. Rust asks for probes in
// every function, so for x86-64 the module gets such a function of its own.
#include "convert/properties.h"

#include "convert/steps.h"

#define PROBE "__irkit_probe_stack"

// It touches each page of the %rax bytes below its caller's frame, and keeps every register. The stack
// pointer goes along, since a kernel may refuse an access far below it. Linked modules repeat the text.
static const char routine[] = ".ifndef " PROBE "\n"
                              ".att_syntax\n"
                              ".pushsection .text." PROBE ",\"axG\",@progbits," PROBE ",comdat\n"
                              ".weak " PROBE "\n"
                              ".hidden " PROBE "\n"
                              ".type " PROBE ",@function\n" PROBE ":\n"
                              ".cfi_startproc\n"
                              "pushq %rbp\n"
                              ".cfi_def_cfa_offset 16\n"
                              ".cfi_offset %rbp, -16\n"
                              "movq %rsp, %rbp\n"
                              ".cfi_def_cfa_register %rbp\n"
                              "pushq %rax\n"
                              "jmp 2f\n"
                              "1: subq $4096, %rsp\n"
                              "testq %rsp, (%rsp)\n"
                              "subq $4096, %rax\n"
                              "2: cmpq $4096, %rax\n"
                              "ja 1b\n"
                              "subq %rax, %rsp\n"
                              "testq %rsp, (%rsp)\n"
                              "movq -8(%rbp), %rax\n"
                              "leave\n"
                              ".cfi_def_cfa %rsp, 8\n"
                              "ret\n"
                              ".cfi_endproc\n"
                              ".size " PROBE ", .-" PROBE "\n"
                              ".popsection\n"
                              ".endif\n";

// A function that wants another distance between probes is left to be refused.
static AttrSetId call_routine(Conversion *conversion, Global *function, AttrSetId id, void *is_called) {
  const Str key = STR("probe-stack");
  const Str distance = string_in(conversion, id, STR("stack-probe-size"));
  if (!str_is(string_in(conversion, id, key), "inline-asm") || (distance.size && !str_is(distance, "4096")))
    return id;
  if (global_is_declaration(function))
    return without_string(conversion, id, key);
  *(bool *)is_called = true;
  return with_string(conversion, id, key, STR(PROBE));
}

void probe_stacks_by_call(Conversion *conversion) {
  bool is_called = false;
  if (is_for(conversion, ON_X86_64 | IF_ELF) && back_end_lacks(conversion, WITH_INLINE_PROBES))
    convert_each_function(conversion, call_routine, &is_called);
  if (is_called)
    module_asm_append(&conversion->module->arena, &conversion->module->inline_asm, str_of(routine), NULL);
}
