"""Running fitted models: ONNX sessions, the hub and sentence vectors."""
