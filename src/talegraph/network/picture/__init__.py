"""The picture of a cast that the explorer and the exported figure both draw: who, where and which lines."""
