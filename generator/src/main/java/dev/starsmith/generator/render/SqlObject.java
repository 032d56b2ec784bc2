package dev.starsmith.generator.render;

/**
 * One file of a deployment.
 *
 * @param body its batches, without the banner and the SET options that start every file
 */
public record SqlObject(Kind kind, String path, String body) {

  /** In the order of deployment. */
  public enum Kind {
    SCHEMAS,
    FORMAT_UPGRADE,
    CONTROL_TABLE,
    CONTROL_PROCEDURE,
    SHAPE_CHECK,
    TABLE,
    FOREIGN_KEYS,
    DESCRIPTIONS,
    VIEW,
    CAPTURE_BINDING,
    FUNCTION,
    PROCEDURE
  }
}
