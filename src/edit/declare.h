// Declaring a function, changing what a global is to other modules, and finding what an alias stands on.
#ifndef IRK_EDIT_DECLARE_H
#define IRK_EDIT_DECLARE_H

#include "ir/body.h"

static inline bool global_is_indirect(const Global *global) {
  return global->kind == GLOBAL_ALIAS || global->kind == GLOBAL_IFUNC;
}

// The global under any casts and offsets, or GLOBAL_NONE.
GlobalId global_under(const Module *module, ValueId value);
// What an alias stands on in the end, or any other global itself. GLOBAL_NONE if there is no such end.
GlobalId global_base(const Module *module, GlobalId id);

// An alias or ifunc becomes a function or a variable, as its type says.
void make_declaration(const Module *module, Global *global);
// `linkage` is internal or private.
void make_local(Global *global, uint8_t linkage);

// The function of that name, declared at the end of the module if there is none. One that exists is returned
// whatever its kind and type. Adding a global is not for when other threads are at work.
GlobalId module_declare_function(Module *module, Str name, TypeId type, AttrListId attrs);

#endif
