; LLVM 14 takes this for llvm.memset with the wrong types in its name.
declare void @llvm.memset.inline.p0i8.i64(i8*, i8, i64, i1)
