// Reading and changing what back ends and optimisers look up by name: string attributes and module flags.
#ifndef IRK_CONVERT_PROPERTIES_H
#define IRK_CONVERT_PROPERTIES_H

#include "convert/fate.h"
#include "ir/module_flag.h"

#define FEATURES STR("target-features")

// The value of a string attribute. Its `data` is null if the set has none.
Str string_in(const Conversion *conversion, AttrSetId id, Str key);
AttrSetId with_string(const Conversion *conversion, AttrSetId id, Str key, Str value);
AttrSetId without_string(const Conversion *conversion, AttrSetId id, Str key);
// The sign of its last mention in a list of features, or 0.
char feature_sign(Str list, Str name);

// Replaces the attributes that each function has as a whole, with the site set.
typedef AttrSetId FunctionVisitor(Conversion *conversion, Global *function, AttrSetId attrs, void *context);
void convert_each_function(Conversion *conversion, FunctionVisitor *visit, void *context);

// 0 unless the module has such a flag, and that is a number.
uint64_t flag_number(const Conversion *conversion, Str key);
// Changes a flag that is there, or else adds it with that behaviour.
void set_flag(Conversion *conversion, Str key, uint64_t number, Behaviour behaviour);
void remove_flag(Conversion *conversion, Str key);
// Removes the well-formed flags for which the test holds.
typedef bool FlagTest(Conversion *conversion, const Node *flag);
void filter_module_flags(Conversion *conversion, FlagTest *goes);

#endif
