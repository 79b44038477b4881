// The declarations that lifted code needs.
#include "ir/fold.h"
#include "ir/layout.h"
#include "ir/lift.h"

// Room for any target's _Unwind_Exception.
enum { EXCEPTION_BYTES = 128, EXCEPTION_ALIGNMENT = 16 };

static Support *add_support(Module *module, Runtime *runtime, GlobalId global, TypeId type) {
  Support *const support = ARENA_NEW(&module->arena, Support, 1);
  support->global = global;
  support->type = type;
  support->address = fold_cast(module, OP_BITCAST, global_value(global), type_pointer(module, type, 0));
  *(runtime->last ? &runtime->last->next : &runtime->first) = support;
  runtime->last = support;
  return support;
}

static Support *reserve(Module *module, Runtime *runtime, GlobalKind kind, StrId name, TypeId type) {
  const GlobalId id = module_reserve_global(module, STR_EMPTY);
  Global *const global = global_at(module, id);
  global->kind = kind;
  global->name = name;
  global->value_type = type;
  global->type = type_pointer(module, type, 0);
  return add_support(module, runtime, id, type);
}

static Support *reserve_internal(Module *module, Runtime *runtime, GlobalKind kind, Str name, TypeId type) {
  Support *const support =
      reserve(module, runtime, kind, lift_free_global_name(module, name, &(uint32_t){0}), type);
  global_at(module, support->global)->linkage = LINKAGE_INTERNAL;
  global_at(module, support->global)->flags = GLOBAL_DSO_LOCAL;
  return support;
}

Support *runtime_declare(Module *module, Runtime *runtime, Str name, TypeId type) {
  const StrId id = module_intern(module, name);
  for (Support *support = runtime->first; support; support = support->next) {
    if (global_at(module, support->global)->name == id && support->type == type)
      return support;
  }
  const GlobalId existing = module_global_named(module, id);
  if (!existing)
    return reserve(module, runtime, GLOBAL_FUNCTION, id, type);
  Support *const support = add_support(module, runtime, existing, type);
  support->admitted = true;
  return support;
}

void runtime_admit(Module *module, Runtime *runtime) {
  for (Support *support = runtime->first; support; support = support->next) {
    if (support->admitted || !atomic_load_explicit(&support->used, memory_order_relaxed))
      continue;
    support->admitted = true;
    module_rename_global(module, support->global, global_at(module, support->global)->name);
    ARRAY_PUSH(&module->arena, &module->order, support->global);
  }
}

static TypeId size_type(const Module *module) {
  Scratch scratch;
  Layout layout;
  layout_init(&layout, module, scratch_open(&scratch));
  const TypeId type = layout_pointer(&layout, 0)->bits == 32 ? TY_I32 : TY_I64;
  scratch_close(&scratch);
  return type;
}

// The module's own prototype, if it can serve: a call with another would be undefined where it is defined.
static TypeId malloc_type(const Module *module) {
  const GlobalId own = module_global_named(module, module_find_string(module, STR("malloc")));
  const TypeId declared = global_at(module, own)->value_type;
  const Type *const type = type_at(module, declared);
  if (type->kind == TYPE_FUNCTION && type->member_count == 1 && type_is_pointer(module, type->element) &&
      (type->members[0] == TY_I32 || type->members[0] == TY_I64))
    return declared;
  return type_function(module, type_byte_pointer(module), (const TypeId[]){size_type(module)}, 1, false);
}

// The unwinder asks this function at every frame whether to go on, and 0 says yes.
static Support *define_stop(Module *module, Runtime *runtime) {
  const TypeId bytes = type_byte_pointer(module);
  const TypeId params[] = {TY_I32, TY_I32, TY_I64, bytes, bytes, bytes};
  Support *const stop = reserve_internal(module, runtime, GLOBAL_FUNCTION, STR("unwind.stop"),
                                         type_function(module, TY_I32, params, COUNT_OF(params), false));
  global_at(module, stop->global)->flags |= GLOBAL_HAS_BODY;
  Body draft = {0};
  body_begin(&draft, &module->arena, stop->global);
  body_add_block(&draft, NAME_NONE, POS_NONE);
  body_add_operand(&draft, constant_zero(module, TY_I32));
  body_add_inst(&draft, &(Inst){.opcode = OP_RET, .type = TY_VOID, .pos = POS_NONE});
  body_install(module, &draft);
  return stop;
}

static Support *define_exception(Module *module, Runtime *runtime) {
  const TypeId type = type_array(module, TY_I8, EXCEPTION_BYTES);
  Support *const exception =
      reserve_internal(module, runtime, GLOBAL_VARIABLE, STR("unwind.exception"), type);
  global_at(module, exception->global)->initializer = constant_zero(module, type);
  global_at(module, exception->global)->align = align_of_bytes(EXCEPTION_ALIGNMENT);
  return exception;
}

Runtime *runtime_create(Module *module) {
  Runtime *const runtime = ARENA_NEW(&module->arena, Runtime, 1);
  const TypeId bytes[] = {type_byte_pointer(module), type_byte_pointer(module), type_byte_pointer(module)};
  const TypeId takes_pointer = type_function(module, TY_VOID, bytes, 1, false);
  runtime->malloc = runtime_declare(module, runtime, STR("malloc"), malloc_type(module));
  runtime->free = runtime_declare(module, runtime, STR("free"), takes_pointer);
  runtime->personality = runtime_declare(module, runtime, STR("__gcc_personality_v0"),
                                         type_function(module, TY_I32, NULL, 0, true));
  runtime->forced_unwind = runtime_declare(module, runtime, STR("_Unwind_ForcedUnwind"),
                                           type_function(module, TY_I32, bytes, 3, false));
  runtime->exception = define_exception(module, runtime);
  runtime->stop = define_stop(module, runtime);
  runtime->list_start = runtime_declare(module, runtime, STR("llvm.va_start"), takes_pointer);
  runtime->list_copy =
      runtime_declare(module, runtime, STR("llvm.va_copy"), type_function(module, TY_VOID, bytes, 2, false));
  return runtime;
}
