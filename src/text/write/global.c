// Variables, aliases, ifuncs, comdats and the headers of functions.
#include "text/write/stable.h"

#include "intrinsics/intrinsic.h"

// With a space after it, unless the value is 0, which is the default.
static void print_optional(Printer *p, KeywordGroup group, uint32_t value) {
  if (!value)
    return;
  print_keyword(p, group, value);
  print_char(p, ' ');
}

static void print_prefix(Printer *p, const Global *global) {
  print_optional(p, GROUP_LINKAGE, global->linkage);
  if ((global->flags & GLOBAL_DSO_LOCAL) && !global_implies_dso_local(global))
    print_text(p, "dso_local ");
  print_optional(p, GROUP_VISIBILITY, global->visibility);
  print_optional(p, GROUP_DLL, global->dll_storage);
}

static void print_storage(Printer *p, const Global *global) {
  if (global->tls_model == TLS_GENERAL_DYNAMIC) {
    print_text(p, "thread_local ");
  } else if (global->tls_model) {
    print_text(p, "thread_local(");
    print_keyword(p, GROUP_TLS, global->tls_model);
    print_text(p, ") ");
  }
  print_optional(p, GROUP_UNNAMED_ADDR, global->unnamed_addr);
}

static void print_string_property(Printer *p, const char *separator, const char *keyword, StrId text) {
  if (!text)
    return;
  print_text(p, separator);
  print_text(p, keyword);
  print_char(p, ' ');
  print_quoted(p, text);
}

static void print_comdat_name(Printer *p, ComdatId id) {
  print_char(p, '$');
  spell_name(&p->out, module_string(p->module, p->module->comdats.items[id].name));
}

void print_comdat(Printer *p, ComdatId id) {
  print_comdat_name(p, id);
  print_text(p, " = comdat ");
  print_keyword(p, GROUP_SELECTION, p->module->comdats.items[id].selection);
  print_char(p, '\n');
}

static void print_comdat_and_alignment(Printer *p, const Global *global, const char *separator) {
  if (global->comdat) {
    print_text(p, separator);
    print_text(p, "comdat");
  }
  if (global->comdat && p->module->comdats.items[global->comdat].name != global->name) {
    print_char(p, '(');
    print_comdat_name(p, global->comdat);
    print_char(p, ')');
  }
  if (global->align) {
    print_text(p, separator);
    print_text(p, "align ");
    print_number(p, align_bytes(global->align));
  }
}

static AttrSetId set_in(const Printer *p, const Global *global, uint32_t slot) {
  return attr_list_slot(attr_list_at(p->module, global->attrs), slot);
}

static void print_variable_properties(Printer *p, const Global *global) {
  print_string_property(p, ", ", "section", global->section);
  print_string_property(p, ", ", "partition", global->partition);
  if (global->code_model) {
    print_text(p, ", code_model \"");
    print_keyword(p, GROUP_CODE_MODEL, global->code_model);
    print_char(p, '"');
  }
  if (global->sanitizers) {
    print_text(p, ", ");
    print_keyword_set(p, GROUP_SANITIZER, global->sanitizers, ", ");
  }
  print_comdat_and_alignment(p, global, ", ");
  print_attachments(p, global_attachments(global), true);
  print_group_number(p, set_in(p, global, SLOT_FUNCTION));
}

static void print_variable(Printer *p, const Global *global) {
  if (!global->initializer && global->linkage == LINKAGE_EXTERNAL)
    print_text(p, "external ");
  print_prefix(p, global);
  print_storage(p, global);
  const uint32_t space = type_address_space(p->module, global->type);
  if (space) {
    print_text(p, "addrspace(");
    print_number(p, space);
    print_text(p, ") ");
  }
  if (global->flags & GLOBAL_EXTERNALLY_INITIALIZED)
    print_text(p, "externally_initialized ");
  print_text(p, global->flags & GLOBAL_CONSTANT ? "constant " : "global ");
  print_type(p, global->value_type);
  if (global->initializer) {
    print_char(p, ' ');
    print_value(p, global->initializer);
  }
  print_variable_properties(p, global);
}

static void print_alias(Printer *p, const Global *global) {
  print_prefix(p, global);
  if (global->kind == GLOBAL_ALIAS)
    print_storage(p, global);
  print_text(p, global->kind == GLOBAL_ALIAS ? "alias " : "ifunc ");
  print_type(p, global->value_type);
  print_text(p, ", ");
  if (constant_kind(p->module, global->initializer) == CONSTANT_EXPR)
    print_value(p, global->initializer);
  else
    print_typed_value(p, global->initializer);
  print_string_property(p, ", ", "partition", global->partition);
  print_attachments(p, global_attachments(global), true);
}

static void print_parameters(Printer *p, const Global *global) {
  const Type *const type = type_at(p->module, global->value_type);
  print_char(p, '(');
  for (uint32_t i = 0; i < type->member_count; i++) {
    if (i > 0)
      print_text(p, ", ");
    print_type(p, type->members[i]);
    print_attributes(p, set_in(p, global, SLOT_FIRST_PARAM + i));
    if (!prints_for(p, WITH_NUMBERED_PARAMETERS) &&
        !(global->body && name_is_text(local_name(global->body, value_make(VALUE_ARGUMENT, i)))))
      continue;
    if (global->body) {
      print_char(p, ' ');
      print_value(p, value_make(VALUE_ARGUMENT, i));
    } else if (!global_is_declaration(global)) {
      print_text(p, " %");
      put_unsigned(&p->out, i);
    }
  }
  if (type->flags & TYPE_VARIADIC)
    print_text(p, type->member_count ? ", ..." : "...");
  print_char(p, ')');
}

static void print_constant_property(Printer *p, const char *keyword, ValueId value) {
  if (!value)
    return;
  print_text(p, keyword);
  print_typed_value(p, value);
}

static void print_function_properties(Printer *p, const Global *global) {
  if (global->unnamed_addr) {
    print_char(p, ' ');
    print_keyword(p, GROUP_UNNAMED_ADDR, global->unnamed_addr);
  }
  print_code_address_space(p, global->type);
  print_group_number(p, set_in(p, global, SLOT_FUNCTION));
  print_string_property(p, " ", "section", global->section);
  print_string_property(p, " ", "partition", global->partition);
  print_comdat_and_alignment(p, global, " ");
  if (global->preferred_align) {
    print_text(p, " prefalign(");
    print_number(p, align_bytes(global->preferred_align));
    print_char(p, ')');
  }
  print_string_property(p, " ", "gc", global->gc);
  print_constant_property(p, " prefix ", global->prefix);
  print_constant_property(p, " prologue ", global->prologue);
  print_constant_property(p, " personality ", global->personality);
}

static void print_function(Printer *p, GlobalId id, const Global *global) {
  enter_body(p, global->body);
  print_char(p, '\n');
  if (p->use_counts)
    annotate_function(p, id);
  const bool is_unloaded = !global->body && !global_is_declaration(global);
  if (is_unloaded)
    print_text(p, "; Materializable\n");
  print_attribute_comment(p, set_in(p, global, SLOT_FUNCTION));
  if (is_intrinsic_name(global_name(p->module, id)) && prints_for(p, SINCE(21)) &&
      !prints_for(p, intrinsic_find(global_name(p->module, id)).releases))
    print_text(p, "; Unknown intrinsic\n");
  print_text(p, global_is_declaration(global) ? "declare" : "define");
  if (global_is_declaration(global))
    print_attachments(p, global_attachments(global), false);
  print_char(p, ' ');
  print_prefix(p, global);
  p->out.size--; // what follows brings its own space
  print_convention(p, global->convention);
  print_attributes(p, set_in(p, global, SLOT_RESULT));
  print_char(p, ' ');
  print_type(p, type_at(p->module, global->value_type)->element);
  print_char(p, ' ');
  print_value(p, global_value(id));
  print_parameters(p, global);
  print_function_properties(p, global);
  if (global->body) {
    print_attachments(p, global_attachments(global), false);
    print_text(p, " {");
    print_blocks(p);
    if (p->stable)
      print_stable_nodes(p, id);
    print_char(p, '}');
  } else if (is_unloaded) {
    print_text(p, " {}");
  }
}

void print_global(Printer *p, GlobalId id) {
  const Global *const global = global_at(p->module, id);
  const size_t line_start = p->out.size;
  if (global->kind == GLOBAL_FUNCTION) {
    print_function(p, id, global);
  } else {
    print_value(p, global_value(id));
    print_text(p, " = ");
    (global->kind == GLOBAL_VARIABLE ? print_variable : print_alias)(p, global);
    if (p->use_counts)
      annotate_value(p, global_value(id), line_start);
  }
  print_char(p, '\n');
}
