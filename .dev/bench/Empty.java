/** The least that a Java program can be. */
public final class Empty {
  private Empty() {}

  public static void main(String[] arguments) {}
}
