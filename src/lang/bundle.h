// The kinds of operand bundle that LLVM knows.
#ifndef IRK_LANG_BUNDLE_H
#define IRK_LANG_BUNDLE_H

#include "support/str.h"

typedef enum BundleKind {
#define BUNDLE(id, ...) BUNDLE_##id,
#include "lang/bundles.def"
} BundleKind;

static inline Str bundle_tag(BundleKind kind) {
  static const Str tags[] = {
#define BUNDLE(id, tag, ...) STR_INIT(tag),
#include "lang/bundles.def"
  };
  return tags[kind];
}

#endif
