
; __CLANG_OFFLOAD_BUNDLE____START__ host-x86_64
target triple = "x86_64"
define void @a(){ret void}
; __CLANG_OFFLOAD_BUNDLE____END__ host-x86_64

; __CLANG_OFFLOAD_BUNDLE____START__ hip-amdgcn
target triple = "amdgcn"
define void @b(){ret void}
; __CLANG_OFFLOAD_BUNDLE____END__ hip-amdgcn
