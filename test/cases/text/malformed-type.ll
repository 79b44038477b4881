@a = external global void*
@b = external global [2 x label]
@c = external global i0
@d = external global ptr*
