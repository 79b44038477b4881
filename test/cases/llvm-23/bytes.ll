@text = global [2 x b8] c"a\00"
@address = global b64 bitcast (ptr @text to b64)

define ptr @copy(ptr %to, ptr %from, <2 x ptr> %pair) {
  %raw = load b64, ptr %from
  store atomic b64 %raw, ptr %to monotonic, align 8
  %wide = bitcast <2 x ptr> %pair to b128
  store b128 %wide, ptr %to
  %number = bitcast b64 %raw to double
  %pointer = bitcast b64 %raw to ptr
  ret ptr %pointer
}
