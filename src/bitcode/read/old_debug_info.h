// What is noted of old debug info while its records are read, to be lifted once they all have been.
#ifndef IRK_BITCODE_READ_OLD_DEBUG_INFO_H
#define IRK_BITCODE_READ_OLD_DEBUG_INFO_H

#include "bitcode/read/decoder.h"

// A reference that now points the other way.
typedef struct OldLink {
  MdId from;
  MdId to;
} OldLink;

typedef ARRAY(OldLink) OldLinkArray;

typedef struct OldDebugInfo {
  OldLinkArray subprogram_lists; // from a compile unit
  OldLinkArray functions;        // from a subprogram
  OldLinkArray locations;        // from a global variable, to its global or constant or to nothing
  OldLinkArray *waiting;         // the list whose last link starts at the node being read
  bool has_type_names;           // a type may be referred to by its identifier
  bool has_old_expressions;
  DenseMap types;       // from an identifier to its type
  DenseMap subprograms; // by GlobalId
} OldDebugInfo;

#endif
