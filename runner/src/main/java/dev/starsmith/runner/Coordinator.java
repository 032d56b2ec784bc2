package dev.starsmith.runner;

import dev.starsmith.runner.ControlTables.Ticket;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Owns the connection that holds the run's lock, and lends out connections. A serial run does all
 * its work on that one; a parallel run opens another for each load. It tries each connection once:
 * waiting for a server is the table's job, within the table's retries and timeout.
 */
final class Coordinator implements AutoCloseable {

  /** A connection for one piece of work, during which the run holds the warehouse's lock. */
  record Lease(Session session, Ticket ticket, boolean borrowed, Lock turn)
      implements AutoCloseable {
    @Override
    public void close() {
      if (!borrowed) {
        session.close();
      }
      turn.unlock();
    }
  }

  private final Job job;

  /** Beginning again closes the log rows of running loads, so it waits until there are none. */
  private final ReadWriteLock turns = new ReentrantReadWriteLock(true);

  private Session session;
  private Ticket ticket;

  Coordinator(Job job, Session session) throws SQLException {
    this.job = job;
    this.session = session;
    RunOptions options = job.options();
    Session watched = job.watch(session, job.plan().warehouse(), job.cancellation());
    ticket = job.control().beginRun(watched, options.at, options.wait);
  }

  synchronized Ticket ticket() {
    return ticket;
  }

  /** The lock's own connection, with nothing else running. Reconnects if it was lost. */
  Lease alone() throws SQLException {
    Lock turn = turns.writeLock();
    turn.lock();
    try {
      return reconnected(turn);
    } catch (SQLException | RuntimeException e) {
      turn.unlock();
      throw e;
    }
  }

  /** A connection for a load, which may run beside others. */
  Lease forLoad() throws SQLException {
    if (job.options().threads == 1) {
      return alone();
    }
    if (!isConnected()) {
      alone().close();
    }
    Lock turn = turns.readLock();
    turn.lock();
    try {
      return new Lease(job.servers().warehouse().open(), ticket(), false, turn);
    } catch (SQLException | RuntimeException e) {
      turn.unlock();
      throw e;
    }
  }

  @Override
  public synchronized void close() {
    try {
      job.control().endRun(session);
    } catch (SQLException e) {
      job.reporter().progress(job.plan().warehouse(), "the lock ends with its connection");
    }
    session.close();
  }

  boolean isConnected() {
    turns.readLock().lock();
    try {
      synchronized (this) {
        return session.recover();
      }
    } finally {
      turns.readLock().unlock();
    }
  }

  private synchronized Lease reconnected(Lock turn) throws SQLException {
    if (!session.recover()) {
      Session fresh = job.servers().warehouse().open();
      try {
        // A cancelled run needs this too, since it closes the log row of the lost load.
        ticket = job.control().beginRun(fresh, ticket.clock(), job.options().wait);
      } catch (SQLException e) {
        fresh.close();
        throw e;
      }
      session = fresh;
    }
    return new Lease(session, ticket, true, turn);
  }
}
