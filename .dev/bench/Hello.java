import io.javalin.Javalin;

/** The least that a Javalin server can be. */
public final class Hello {
  private Hello() {}

  public static void main(String[] arguments) {
    Javalin.create(config -> config.routes.get("/", context -> context.result("hello")))
        .start("127.0.0.1", Integer.parseInt(arguments[0]));
  }
}
