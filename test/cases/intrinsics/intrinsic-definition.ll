; Each function, and each faulty global, breaks the rule [intrinsic-definition] in LLVM 22, and no other.


define void @llvm.mine() { ret void }
