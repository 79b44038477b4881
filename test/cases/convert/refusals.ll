@far = global i32 0, code_model "large"
@signed = global ptr ptrauth (ptr @far, i32 0)

declare preserve_nonecc void @handler(target("spirv.Image"))
declare void @thunked() fn_ret_thunk_extern

define void @f(ptr %p) !kcfi_type !{i32 7} {
  call void %p() [ "kcfi"(i32 7) ]
  ret void
}

@relative = constant [2 x ptr] [ptr dso_local_equivalent @near, ptr dso_local_equivalent @thunked]

define dso_local void @near() {
  %private = alloca i8, addrspace(5)
  ret void
}

@picked = ifunc void (), ptr addrspace(1) @picker

define ptr @picker() addrspace(1) {
  call void @near() [ "note"(metadata !"text") ]
  ret ptr null
}
