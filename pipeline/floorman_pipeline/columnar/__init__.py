"""Many hands at once, as numpy arrays, which is several times quicker than one by one."""
