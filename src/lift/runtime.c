// The declarations that lifted code needs.
#include "edit/fold.h"
#include "ir/layout.h"
#include "lift/lift.h"

// Room for any target's _Unwind_Exception.
enum { EXCEPTION_BYTES = 128, EXCEPTION_ALIGNMENT = 16 };

static RuntimeDecl *add_support(Module *module, RuntimeDecls *runtime, GlobalId global, TypeId type) {
  RuntimeDecl *const decl = ARENA_NEW(&module->arena, RuntimeDecl, 1);
  decl->global = global;
  decl->type = type;
  decl->address = fold_cast(module, OP_BITCAST, global_value(global), type_pointer(module, type, 0));
  *(runtime->last ? &runtime->last->next : &runtime->first) = decl;
  runtime->last = decl;
  return decl;
}

static RuntimeDecl *reserve(Module *module, RuntimeDecls *runtime, GlobalKind kind, StrId name, TypeId type) {
  const GlobalId id = module_reserve_global(module, STR_EMPTY);
  Global *const global = global_at(module, id);
  global->kind = kind;
  global->name = name;
  global->value_type = type;
  global->type = type_pointer(module, type, 0);
  return add_support(module, runtime, id, type);
}

static RuntimeDecl *reserve_internal(Module *module, RuntimeDecls *runtime, GlobalKind kind, Str name,
                                     TypeId type) {
  RuntimeDecl *const decl =
      reserve(module, runtime, kind, lift_free_global_name(module, name, &(uint32_t){0}), type);
  global_at(module, decl->global)->linkage = LINKAGE_INTERNAL;
  global_at(module, decl->global)->flags = GLOBAL_DSO_LOCAL;
  return decl;
}

RuntimeDecl *runtime_declare(Module *module, RuntimeDecls *runtime, Str name, TypeId type) {
  const StrId id = module_intern(module, name);
  for (RuntimeDecl *decl = runtime->first; decl; decl = decl->next) {
    if (global_at(module, decl->global)->name == id && decl->type == type)
      return decl;
  }
  const GlobalId existing = module_global_named(module, id);
  if (!existing)
    return reserve(module, runtime, GLOBAL_FUNCTION, id, type);
  RuntimeDecl *const decl = add_support(module, runtime, existing, type);
  decl->admitted = true;
  return decl;
}

void runtime_admit(Module *module, RuntimeDecls *runtime) {
  for (RuntimeDecl *decl = runtime->first; decl; decl = decl->next) {
    if (decl->admitted || !atomic_load_explicit(&decl->used, memory_order_relaxed))
      continue;
    decl->admitted = true;
    module_rename_global(module, decl->global, global_at(module, decl->global)->name);
    ARRAY_PUSH(&module->arena, &module->order, decl->global);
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
  const GlobalId own = module_lookup_global(module, STR("malloc"));
  const TypeId declared = global_at(module, own)->value_type;
  const Type *const type = type_at(module, declared);
  if (type->kind == TYPE_FUNCTION && type->member_count == 1 && type_is_pointer(module, type->element) &&
      (type->members[0] == TY_I32 || type->members[0] == TY_I64))
    return declared;
  return type_function(module, type_byte_pointer(module), (const TypeId[]){size_type(module)}, 1, false);
}

// The unwinder asks this function at every frame whether to go on, and 0 says yes.
static RuntimeDecl *define_stop(Module *module, RuntimeDecls *runtime) {
  const TypeId bytes = type_byte_pointer(module);
  const TypeId params[] = {TY_I32, TY_I32, TY_I64, bytes, bytes, bytes};
  RuntimeDecl *const stop = reserve_internal(module, runtime, GLOBAL_FUNCTION, STR("unwind.stop"),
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

static RuntimeDecl *define_exception(Module *module, RuntimeDecls *runtime) {
  const TypeId type = type_array(module, TY_I8, EXCEPTION_BYTES);
  RuntimeDecl *const exception =
      reserve_internal(module, runtime, GLOBAL_VARIABLE, STR("unwind.exception"), type);
  global_at(module, exception->global)->initializer = constant_zero(module, type);
  global_at(module, exception->global)->align = align_of_bytes(EXCEPTION_ALIGNMENT);
  return exception;
}

RuntimeDecls *runtime_create(Module *module) {
  RuntimeDecls *const runtime = ARENA_NEW(&module->arena, RuntimeDecls, 1);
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
  runtime->adjust_trampoline = runtime_declare(module, runtime, STR("llvm.adjust.trampoline"),
                                               type_function(module, bytes[0], bytes, 1, false));
  return runtime;
}
