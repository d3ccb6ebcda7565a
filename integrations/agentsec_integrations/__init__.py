"""The home of adapters for frameworks and agent hosts. They translate, and hold no security logic."""
