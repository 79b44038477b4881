// A ThinLTO summary: what a link needs to know of each global without loading it. It describes one module,
// or is the combined index of many, which stands in a module that is otherwise empty.
// Each struct here is described by the rows of summary.def, so all of their numbers have 64 bits.
#ifndef IRK_IR_SUMMARY_H
#define IRK_IR_SUMMARY_H

#include "ir/module.h"

// A hash of a name, by which modules refer to each other's globals and type identifiers.
typedef uint64_t Guid;
// An index into Summary.values; 0 is none.
typedef uint64_t SummaryValueId;

// Text may name a type identifier by its entry, before that has given the name.
typedef struct SummaryType {
  Guid guid;
  uint64_t entry; // if not 0, an index into Summary.type_ids plus one, in place of the GUID
} SummaryType;

typedef enum RefAccess { REF_PLAIN, REF_READ_ONLY, REF_WRITE_ONLY } RefAccess;

typedef struct SummaryRef {
  SummaryValueId value;
  uint64_t access; // RefAccess
} SummaryRef;

typedef struct SummaryCall {
  SummaryValueId callee;
  uint64_t hotness;
  uint64_t frequency; // relative to the caller's entry
  uint64_t is_tail;
} SummaryCall;

typedef struct VirtualCall {
  SummaryType type;
  uint64_t offset;
  U64Array arguments;
} VirtualCall;

typedef ARRAY(VirtualCall) VirtualCallArray;

// A function in a vtable, or a vtable that suits a type.
typedef struct VtableSlot {
  SummaryValueId value;
  uint64_t offset;
} VtableSlot;

typedef struct OffsetRange {
  int64_t start;
  int64_t end; // not included
} OffsetRange;

// The offsets at which a pointer parameter is accessed, or at which it is passed on to `callee`.
typedef struct ParamAccess {
  SummaryValueId callee;
  uint64_t param;
  OffsetRange offsets;
  ARRAY(struct ParamAccess) calls;
} ParamAccess;

// These three are a memory profile.
typedef struct AllocContext {
  uint64_t type;
  U64Array stack;
} AllocContext;

typedef struct AllocSite {
  U64Array versions;
  ARRAY(AllocContext) contexts;
} AllocSite;

typedef struct CallSite {
  SummaryValueId callee;
  U64Array clones;
  U64Array stack;
} CallSite;

typedef enum SummaryKind { SUMMARY_OF_FUNCTION, SUMMARY_OF_VARIABLE, SUMMARY_OF_ALIAS } SummaryKind;

// Of GlobalSummary.flags, which are as bitcode has them.
enum {
  SUMMARY_NOT_IMPORTABLE = 1 << 4,
  SUMMARY_LIVE = 1 << 5,
  SUMMARY_IMPORTS_DECLARATION = 1 << 10,
  SUMMARY_KEEPS_NAME = 1 << 11
};

// One module's definition of a global.
typedef struct GlobalSummary {
  SummaryKind kind;
  uint64_t module; // an index into Summary.modules
  uint64_t flags;
  uint64_t kind_flags; // of a function or a variable
  Guid original_name;  // of a local in a combined index, without its file; text does not show it
  ARRAY(SummaryRef) refs;
  SummaryValueId aliasee;
  ARRAY(VtableSlot) virtual_functions;

  uint64_t inst_count;
  uint64_t entry_count; // text does not show it
  ARRAY(SummaryCall) calls;
  ARRAY(SummaryType) type_tests;
  VirtualCallArray assumed_calls;
  VirtualCallArray checked_calls;
  VirtualCallArray assumed_constant_calls;
  VirtualCallArray checked_constant_calls;
  ARRAY(AllocSite) allocs;
  ARRAY(CallSite) callsites;
  ARRAY(ParamAccess) params;
} GlobalSummary;

// A global of this module, or else a GUID. That of a local global depends on the release, so it is not kept.
typedef struct SummaryValue {
  GlobalId global;
  Guid guid;
  ARRAY(GlobalSummary) summaries;
} SummaryValue;

enum { MODULE_HASH_WORDS = 5 };

typedef struct SummaryModule {
  uint64_t number; // in the input
  uint64_t path;   // StrId
  U64Array hash;   // MODULE_HASH_WORDS words, or none
} SummaryModule;

// These three say how the link has resolved the tests of a type identifier, and the calls through it.
typedef struct ArgumentResolution {
  U64Array arguments;
  uint64_t kind;
  uint64_t info;
  uint64_t byte;
  uint64_t bit;
} ArgumentResolution;

typedef struct CallResolution {
  uint64_t offset;
  uint64_t kind;
  uint64_t implementation; // StrId
  ARRAY(ArgumentResolution) by_arguments;
} CallResolution;

typedef struct TypeResolution {
  uint64_t name; // StrId
  uint64_t kind;
  uint64_t size_bits;
  uint64_t align_log2;
  uint64_t size_less_one;
  uint64_t bit_mask;
  uint64_t inline_bits;
  ARRAY(CallResolution) calls;
} TypeResolution;

typedef struct CompatibleVtables {
  uint64_t name; // StrId
  ARRAY(VtableSlot) vtables;
} CompatibleVtables;

typedef struct CfiFunction {
  Guid guid;     // 0 for that of the name
  uint64_t name; // StrId
} CfiFunction;

// All of it lives in the module's arena.
typedef struct Summary {
  bool is_combined;
  uint64_t flags;
  uint64_t block_count;
  ARRAY(SummaryModule) modules;
  ARRAY(SummaryValue) values; // entry 0 is unused
  ARRAY(TypeResolution) type_ids;
  ARRAY(CompatibleVtables) compatible_vtables;
  ARRAY(CfiFunction) cfi_definitions; // text shows neither list
  ARRAY(CfiFunction) cfi_declarations;
} Summary;

// The module's summary, made empty if it has none.
Summary *module_summary(Module *module);
SummaryValueId summary_add_value(Module *module, GlobalId global, Guid guid);

// LLVM's reader of summaries passes over ifuncs, so a summary can give one only by its GUID.
static inline bool summary_names_global(const Global *global) {
  return global->kind != GLOBAL_IFUNC && !(global->flags & GLOBAL_REMOVED);
}

Guid guid_of_name(Str name);
// The name of a local is hashed after that of its source file, and a colon or a semicolon.
Guid guid_with_separator(const Module *module, GlobalId global, bool semicolon);
// These two are as the module's release computes them.
Guid guid_of_global(const Module *module, GlobalId global);
Guid guid_of_value(const Module *module, SummaryValueId value);
Guid guid_of_type(const Module *module, SummaryType type);

#endif
