// How the fields of nodes start. It is in a header so that the compiler knows each one's length.
#ifndef IRK_TEXT_FIELD_LABELS_H
#define IRK_TEXT_FIELD_LABELS_H

#include "ir/node.h"

static const char field_labels[FIELD_NAME_COUNT][sizeof(FieldName) + 2] = {
#define FIELD_NAME(id, keyword) [FIELD_##id] = keyword ": ",
#include "lang/field_names.def"
};

#endif
