"""What a passage's words and place say of a fact. The proposers and the gate share these tests."""
