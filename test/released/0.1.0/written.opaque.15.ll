; ModuleID = '<stdin>'
source_filename = "<stdin>"

%node = type { i32, ptr }
%pair = type { <8 x i8>, <8 x i8> }

@head = global %node { i32 1, ptr @head }
@next = global ptr getelementptr (i8, ptr @head, i64 8)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]

@same = alias i32, ptr @head

@chosen = ifunc void (), ptr @choose

declare void @make(ptr sret(%node), ptr swifterror)

declare void @print(ptr, ...)

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare ptr @llvm.invariant.start.p0(i64, ptr)

declare i64 @llvm.aarch64.ldxr.p0(ptr)

define ptr @choose() {
  ret ptr @start
}

define void @start() {
  %error = alloca swifterror ptr, align 8
  %node = alloca %node, align 8
  store ptr null, ptr %error, align 8
  call void @make(ptr sret(%node) %node, ptr swifterror %error)
  call void @llvm.memset.p0.i64(ptr %node, i8 0, i64 16, i1 false)
  call void (ptr, ...) @print(ptr @head, ptr %node, ptr byval(i32) %node)
  %mark = call ptr @llvm.invariant.start.p0(i64 4, ptr %node)
  %byte = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i8) %mark)
  %word = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i32) %mark)
  call void asm "", "=*m"(ptr elementtype(i32) %node)
  ret void
}

define i32 @walk(ptr byval(%node) %first, ptr %visit) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %at = phi ptr [ %first, %entry ], [ %link, %loop ]
  %link = getelementptr %node, ptr %at, i64 0, i32 1
  %value = load i32, ptr %at, align 4
  store ptr %link, ptr %link, align 8
  %old = atomicrmw xchg ptr %link, ptr @head seq_cst, align 8
  call void %visit(i32 %value)
  %end = icmp eq ptr %link, @head
  br i1 %end, label %done, label %loop

done:                                             ; preds = %loop
  ret i32 %value
}

declare %pair @llvm.aarch64.neon.ld2.v8i8.p0(ptr)

declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)

define %pair @load_lanes(ptr %p, <2 x i1> %mask) {
  %some = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 4, <2 x i1> %mask, <2 x i32> poison)
  %both = call %pair @llvm.aarch64.neon.ld2.v8i8.p0(ptr %p)
  ret %pair %both
}
