"""`server.java`: a Java plugin's own classes and objects."""
