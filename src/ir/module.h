// A module: its globals, and the tables that everything in it refers to.
//
// The interned tables (strings, types, constants, attributes) only grow, and any thread may add to them,
// so their constructors take a const Module. All else is read-only while bodies are being worked on.
#ifndef IRK_IR_MODULE_H
#define IRK_IR_MODULE_H

#include "ir/global.h"
#include "ir/limits.h"
#include "ir/module_asm.h"
#include "ir/node.h"
#include "lang/features.h"
#include "support/map.h"

typedef enum Format { FORMAT_TEXT, FORMAT_BITCODE, FORMAT_BYTECODE } Format;

// Where a module came from. It is no part of the IR, but decides which release the module is taken for.
typedef struct Origin {
  Format format;
  Str producer;               // as the input names it, if it does
  Release release;            // the producer's, or RELEASE_NONE
  uint32_t vintage;           // the producer's own number, if that is below RELEASE_BASE; otherwise 0
  bool spells_typed_pointers; // it is text that has a `T*` and was read with typed pointers
  bool lists_x86_mmx; // it is bitcode with that type, which the releases that lack it read as a vector
  bool was_respelt;   // it is old text, which has been given what it lacked
  bool forgives_tbaa; // a malformed `!tbaa` is no error, but takes all such tags with it
} Origin;

// See module_prepare.
typedef enum Readiness { MODULE_UNPREPARED, MODULE_PREPARED, MODULE_UNUSABLE } Readiness;

// What a reader leaves behind so that bodies can be read later. Only it and load/ look inside.
typedef struct Loader {
  const struct BodyReader *reader;
  void *state;
  Readiness readiness;
} Loader;

typedef struct Tables {
  Interner strings;
  Interner types;
  Interner constants;
  Interner attr_sets;
  Interner attr_lists;
} Tables;

typedef struct BodyArena {
  Arena arena;
  char cache_line_gap[64];
} BodyArena;

typedef struct NamedMetadata {
  StrId name;
  Pos pos;
  MdIdArray nodes;
} NamedMetadata;

// The kind of pointers that the user insists on.
typedef enum Pointers { POINTERS_ANY, POINTERS_OPAQUE, POINTERS_TYPED } Pointers;

struct Module {
  // Set before reading.
  Str input;               // followed by INPUT_PADDING bytes; it outlives the module
  uint32_t siblings;       // the other modules in the same file
  bool heeds_old_releases; // someone asks about one before LLVM 14, whose rules for nodes take time
  bool is_unlimited;       // see `allowance`; set it before the input
  size_t linked_bytes;     // for a module that was linked: the size of its sources, in place of an input
  Str identifier;          // what `; ModuleID` shows, and the source file name if the input gives none
  struct Team *team;       // the threads that may work on it; null for just one
  Pointers wanted_pointers;
  bool discard_value_names; // of arguments, instructions and blocks

  // Set by the reader.
  Origin origin;
  Loader loader;
  bool opaque_pointers; // otherwise every pointer type has an element type

  // Chosen after reading and changed by conversion. The writers write for it.
  Release release;

  Str source_filename;
  Str triple;
  Str data_layout;
  Pos data_layout_pos;
  ModuleAsm inline_asm;
  DenseMap type_positions; // TypeId to where text defines it, plus one

  ARRAY(Global) globals;    // by GlobalId; entry 0 is unused
  GlobalIdArray order;      // the globals that are in the module, in the order of their definitions
  DenseMap globals_by_name; // StrId to GlobalId
  ARRAY(Comdat) comdats;    // by ComdatId; entry 0 is unused
  NodePool nodes;
  ARRAY(NamedMetadata) named_metadata;
  DenseMap named_metadata_by_name; // StrId to index plus one
  struct Summary *summary;         // the ThinLTO summary, or null

  Tables *tables;
  BodyArena *body_arenas; // one for each thread that loads bodies, up to TEAM_LIMIT
  Arena arena;
};

// `module` must be all zeros. module_free is safe after this has left through the guard, too.
void module_init(Module *module);
void module_free(Module *module);
// Frees what the tables have outgrown. No other thread may be using the module.
void module_trim_tables(Module *module);
// Also bounds the tables, so that a small input cannot stand for gigabytes.
void module_set_input(Module *module, Str input);

// LLVM's parser and its bitcode reader refuse and upgrade different things, so some rules and steps ask this.
static inline bool module_was_parsed(const Module *module) { return module->origin.format == FORMAT_TEXT; }

static inline InputShare module_share(const Module *module) {
  return (InputShare){module->input.size + module->linked_bytes, module->is_unlimited};
}

// Keeps a slice of the input as it is, and copies any other text.
StrId module_intern(const Module *module, Str text);
// STR_EMPTY if the module has no such string.
StrId module_find_string(const Module *module, Str text);

static inline Str module_string(const Module *module, StrId id) {
  return interner_at(&module->tables->strings, id);
}

// Adding a global moves the others.
static inline Global *global_at(const Module *module, GlobalId id) { return &module->globals.items[id]; }

static inline Str global_name(const Module *module, GlobalId id) {
  return module_string(module, global_at(module, id)->name);
}

static inline GlobalId module_global_named(const Module *module, StrId name) {
  return (GlobalId)dense_get(&module->globals_by_name, name);
}
static inline GlobalId module_lookup_global(const Module *module, Str name) {
  return module_global_named(module, module_find_string(module, name));
}

// By a name as a user gives it, whose `@` may be left out.
GlobalId module_find_global(const Module *module, Str name);

// A new global that has an id but is not yet in `order`: what a forward reference needs.
// No other global may have the name, which is STR_EMPTY for a numbered one.
GlobalId module_reserve_global(Module *module, StrId name);
// The same, placed at the end of the module.
GlobalId module_add_global(Module *module, GlobalKind kind, StrId name);
// No other global may have the new name.
void module_rename_global(Module *module, GlobalId id, StrId name);
// Takes the globals marked GLOBAL_REMOVED out of `order` and frees their names. Their ids stay valid.
void module_sweep_globals(Module *module);

ComdatId module_add_comdat(Module *module, Comdat comdat);

// Null if there is none.
NamedMetadata *module_find_named_metadata(const Module *module, Str name);
// Adds it if it is new.
NamedMetadata *module_named_metadata(Module *module, StrId name, Pos pos);
// Moves the later entries down.
void module_remove_named_metadata(Module *module, const NamedMetadata *entry);

// The value of the well-formed module flag with that key, or MD_NONE.
MdId module_flag(const Module *module, Str key);

// How many fixed metadata kinds a release has. Their StrIds count from 1, its own ids from 0.
uint32_t fixed_attachment_kind_count(Release release);

#endif
