// The steps of a conversion, by file. convert.c gives their order, and when each one runs.
#ifndef IRK_CONVERT_STEPS_H
#define IRK_CONVERT_STEPS_H

#include "convert/conversion.h"

// attributes.c
void convert_attributes(Conversion *conversion);

// debug_records.c
void replace_dbg_addr(Conversion *conversion);
void make_debug_records(Conversion *conversion);
void lower_debug_records(Conversion *conversion);

// types.c
void name_element_types(Conversion *conversion);
void make_pointers_opaque(Conversion *conversion);
void convert_types(Conversion *conversion);

#endif
