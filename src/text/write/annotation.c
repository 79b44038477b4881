// Comments on instructions. All but two are for -show-annotations: uses, types, source lines, variables.
#include "text/write/printer.h"

#include "analysis/use_counts.h"
#include "ir/debug_call.h"

// After a landingpad, the statepoint is the invoke that unwinds to it.
static const Inst *statepoint_of(Printer *p, ValueId token) {
  const Inst *inst = value_inst(p->body, token);
  if (inst && inst->opcode == OP_LANDINGPAD && !p->excerpt) {
    const Blocks from = flow_predecessors(&p->flow, flow_block_of(&p->flow, value_index(token)));
    inst = from.count ? block_terminator(p->body, from.items[from.count - 1]) : NULL;
  }
  return inst && opcode_is_call((Opcode)inst->opcode) ? inst : NULL;
}

// Without the bundle, the indices count its arguments.
static Operands live_pointers(const Printer *p, const Inst *statepoint) {
  Operands live = {call_arguments(p->body, statepoint), statepoint->call.argument_count};
  call_find_bundle(p->module, p->body, statepoint, BUNDLE_GC_LIVE, &live);
  return live;
}

void annotate_relocation(Printer *p, const Inst *call) {
  const Str callee = global_name(p->module, value_global(call_callee(p->body, call)));
  if (!str_starts_with(callee, STR("llvm.experimental.gc.relocate")))
    return;
  const ValueId *const arguments = call_arguments(p->body, call);
  const Inst *const statepoint = statepoint_of(p, arguments[0]);
  const Operands live = statepoint ? live_pointers(p, statepoint) : (Operands){0};
  for (uint32_t i = 1; i <= 2; i++) {
    uint64_t index = 0;
    print_text(p, i == 1 ? " ; (" : ", ");
    if (constant_as_unsigned(p->module, arguments[i], &index) && index < live.count)
      print_value(p, live.items[index]);
    else
      print_text(p, "undef");
  }
  print_char(p, ')');
}

void annotate_float_classes(Printer *p, const Inst *call) {
  const Str callee = global_name(p->module, value_global(call_callee(p->body, call)));
  uint64_t classes = 0;
  if (!str_starts_with(callee, STR("llvm.is.fpclass")) ||
      !constant_as_unsigned(p->module, call_arguments(p->body, call)[1], &classes))
    return;
  print_text(p, classes ? "/* (" : "/* (none");
  print_keyword_set(p, GROUP_FP_CLASS, classes, " ");
  print_text(p, ") */ ");
}

static void print_use_count(Printer *p, ValueId value) {
  print_text(p, "; [#uses=");
  print_number(p, use_count(p->use_counts, p->body ? p->body->function : GLOBAL_NONE, value));
}

void annotate_function(Printer *p, GlobalId function) {
  print_use_count(p, global_value(function));
  print_text(p, "]\n");
}

static void begin_comment(Printer *p, size_t line_start) {
  for (size_t at = line_start; at < p->out.size; at++)
    line_start = p->out.data[at] == '\n' ? at + 1 : line_start;
  pad_to_comment(p, line_start);
}

static void print_lines(Printer *p, const Node *location) {
  print_text(p, " [debug line = ");
  // The bound is for a cycle of inlining in a broken module.
  for (uint32_t depth = 0; location && depth < NESTING_LIMIT; depth++) {
    if (depth > 0)
      print_char(p, '@');
    print_number(p, node_number(location, FIELD_LINE));
    print_char(p, ':');
    print_number(p, node_number(location, FIELD_COLUMN));
    location = md_node(p->module, p->body, node_ref(location, FIELD_INLINED_AT));
  }
  print_char(p, ']');
}

static const Node *described_variable(const Printer *p, const Inst *inst) {
  if (inst->opcode != OP_CALL || inst->call.argument_count <= DBG_VARIABLE)
    return NULL;
  if (!is_variable_intrinsic(global_name(p->module, value_global(call_callee(p->body, inst)))))
    return NULL;
  return md_node(p->module, p->body, operand_as_md(call_arguments(p->body, inst)[DBG_VARIABLE]));
}

void annotate_value(Printer *p, ValueId value, size_t line_start) {
  const TypeId type = value_type(p->module, p->body, value);
  const Inst *const inst = value_inst(p->body, value);
  const Node *const location = inst ? md_node(p->module, p->body, inst->location) : NULL;
  const Node *const variable = inst ? described_variable(p, inst) : NULL;
  if (type == TY_VOID && !location && !variable)
    return;
  begin_comment(p, line_start);
  if (type == TY_VOID) {
    print_char(p, ';');
  } else {
    print_use_count(p, value);
    print_text(p, " type=");
    print_type(p, type);
    // LLVM prints a struct here as its whole definition.
    if (type_at(p->module, type)->flags & TYPE_IDENTIFIED) {
      print_text(p, " = type ");
      spell_struct_members(&p->out, p->module, type, &p->numbering->structs);
    }
    print_char(p, ']');
  }
  if (location)
    print_lines(p, location);
  if (variable) {
    print_text(p, " [debug variable = ");
    spell_escaped(&p->out, md_text(p->module, node_ref(variable, FIELD_NAME)));
    print_char(p, ']');
  }
}
