// The linker's state, and its parts by file.
#ifndef IRK_LINK_LINKER_H
#define IRK_LINK_LINKER_H

#include "edit/remap.h"
#include "ir/layout.h"
#include "ir/module_flag.h"
#include "link/link.h"

// What is known of a global of the result.
typedef struct Symbol {
  GlobalId successor;     // has taken its name, and at the end gets its uses
  uint32_t rank;          // in the order of the result
  ValueIdArray *elements; // of an appending array, which is made at the end
  bool has_labels;        // a blockaddress points into it
  bool is_aliased;        // an alias or ifunc stands on it
  bool is_in_used_list;   // `llvm.used`
  bool is_leftover;       // it stays only if something refers to it
} Symbol;

typedef struct Flag {
  MdId id;
  Behaviour behaviour;
  MdId value;
  MdIdArray appended; // once there are any, all operands of the value
  Pos place;
  uint32_t last_import; // that had it
} Flag;

// The identified structs of the result.
typedef struct Structs {
  DenseMap names_in_use; // by StrId
  HashMap first_by_stem; // by the hash of the name without its number
  HashMap last_by_shape; // see shape_of
  DenseMap same_shape;   // TypeId to the one before
  uint32_t unnamed_count;
} Structs;

struct Linker {
  Module *module;
  Ledger *ledger;
  Arena *arena;
  Findings words; // only for formatting
  Layout layout;
  uint32_t import_count;
  uint32_t last_rank;
  uint32_t last_suffix;  // that has made a name unique
  ARRAY(Symbol) symbols; // by GlobalId
  bool has_leftovers;    // or successors
  DenseMap comdats_by_name;
  ARRAY(GlobalIdArray) comdat_members; // by ComdatId; see current_members
  ARRAY(ComdatId) grown_comdats;       // since the last source that was internalized
  Structs structs;
  HashMap nodes;  // the uniqued ones by hash, to their MdId
  HashMap listed; // by the name of a named metadata or flag, and a node that is in it
  ARRAY(Flag) flags;
  HashMap flags_by_id; // to the index plus one
  U32Array minimums;   // the indices of those that merge by BEHAVIOUR_MIN
};

typedef enum Winner { WINNER_SOURCE, WINNER_RESULT, WINNER_BOTH } Winner;

// What becomes of a global of the source.
typedef struct Incoming {
  GlobalId rival;       // the result's global of that name, unless one of them is local
  ComdatId comdat;      // for an alias, that of what it stands on
  GlobalId next_member; // of its comdat
  GlobalId own;         // the result's global that has been made of it
  ValueId mapped;       // what stands for it
  bool is_chosen;       // its definition is taken
} Incoming;

typedef struct IncomingComdat {
  Winner winner;
  GlobalId first_member;
  bool is_complete; // the members that go with any other have been chosen
} IncomingComdat;

// A node whose operands are being copied.
typedef struct NodeVisit {
  uint32_t index;
  uint32_t next_operand;
} NodeVisit;

// The linking of one source.
typedef struct Import {
  Linker *linker;
  Module *source;
  uint32_t number;
  bool is_library; // its positions are places already
  LinkOptions options;
  Arena *arena;
  Layout layout;
  Remap remap;
  Remap exact; // for what means the source's own definition, even one that has lost
  bool closed; // no further global is taken

  Incoming *globals;        // by the source's GlobalId
  IncomingComdat *comdats;  // likewise
  GlobalIdArray chosen;     // and not yet looked at
  GlobalIdArray unfinished; // whose copies still hold the source's ids

  DenseMap structs;       // the source's identified ones to the result's
  TypeIdArray completing; // those that are for a struct without members
  MdId *nodes;            // by index
  bool *open_nodes;
  ARRAY(NodeVisit) visits;
  U32Array distinct_nodes; // that have an index and no contents yet
  U32Array node_words;
} Import;

static inline Symbol *symbol_at(const Linker *linker, GlobalId id) { return &linker->symbols.items[id]; }

static inline bool is_linkonce(const Global *global) {
  return global->linkage == LINKAGE_LINKONCE || global->linkage == LINKAGE_LINKONCE_ODR;
}

// It is there only to be looked at, if at all.
static inline bool defines_nothing(const Global *global) {
  return global_is_declaration(global) || global->linkage == LINKAGE_AVAILABLE_EXTERNALLY;
}

// link.c

// The place of a position in the source.
Pos place_of(const Import *import, Pos pos);
void add_conflict(const Linker *linker, Rule rule, Pos place, const char *message, Pos other,
                  const char *note);
// Between a global of the source and its rival. `format` takes the name.
void report_clash(const Import *import, Rule rule, GlobalId id, const char *format);
// The name with a dot and a number that has not been used so.
StrId numbered_name(Linker *linker, Str name);

// target.c

void link_target(Import *import);

// types.c

// Pairs the source's structs with equal ones of the result. The rivals must be known.
void match_structs(Import *import);
TypeId import_struct(void *context, TypeId id);
// Completes the structs that the source has members for, and offers the new ones to later sources.
void finish_structs(Import *import);

// comdats.c

void choose_comdats(Import *import);
// Puts a global of the result into the comdat that stands for the source's.
void join_comdat(Import *import, GlobalId member, ComdatId source_comdat);
void add_comdat_member(Linker *linker, GlobalId member, ComdatId comdat);
GlobalIdArray current_members(Import *import, ComdatId comdat);

// resolve.c

void find_rivals(Import *import);
// Chooses the definitions that are taken whether or not anything refers to them.
void choose_globals(Import *import);
// For one that is referred to. It may choose it now.
bool is_taken(Import *import, GlobalId id);

// globals.c

ValueId import_global(void *context, GlobalId id, bool for_label);
ValueId import_exact_global(void *context, GlobalId id, bool for_label);
// A local copy of a definition that has lost.
GlobalId copy_loser(Import *import, GlobalId id);
// Copies the chosen globals and all that they refer to.
void copy_globals(Import *import);

// symbols.c

GlobalId add_symbol(Linker *linker, GlobalKind kind, StrId name);
// A new global that takes the name and the uses of another.
GlobalId add_successor(Linker *linker, GlobalId id);
// As a pointer of that type.
ValueId address_as(const Module *module, GlobalId id, TypeId type);
// For Mapping.constant: `dso_local_equivalent` and `no_cfi` must stand inside such a cast.
ValueId hoist_cast(const Module *module, ValueId value);
// Hands uses on to successors, removes leftovers, and puts the globals in order.
void finish_symbols(Linker *linker);

// arrays.c

// Whether an appending array, or the rival of one, can be joined with its rival. If not, says why.
bool arrays_fit(Import *import, GlobalId id);
void append_elements(Import *import, GlobalId id);
void finish_arrays(Linker *linker);

// internalize.c

void internalize_taken(Import *import);

// nodes.c

MdId import_node(void *context, MdId md);
MdId make_tuple(Linker *linker, const MdId *operands, uint32_t count);
// False if the node has been in the list of that name before.
bool is_new_in_list(Linker *linker, MdId list, MdId md);
void link_named_metadata(Import *import);

// flags.c

void link_flags(Import *import);
void finish_flags(Linker *linker);

#endif
